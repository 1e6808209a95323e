#compdef leadcheck
# Tab completion for leadcheck in zsh. The reply is only ever read as data.
_leadcheck() {
    local program=${${(Q)words[1]}/#\~\//$HOME/} result=1
    local -a lines offers
    lines=("${(@f)$("$program" __complete "${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null </dev/null)}")
    # _describe takes "word:description".
    offers=("${(@)${(@)lines[2,-1]%$'\t'}/$'\t'/:}")

    compset -P 1 '--[a-z-]##='
    (($#offers)) && _describe leadcheck offers && result=0
    case $lines[1] in
        files) _files && result=0 ;;
        folders) _files -/ && result=0 ;;
    esac
    return result
}

if [[ $funcstack[1] == _leadcheck ]]; then
    _leadcheck "$@"  # this file was found on $fpath
else
    (($+functions[compdef])) || { autoload -Uz compinit && compinit -i; }
    compdef _leadcheck leadcheck
fi
