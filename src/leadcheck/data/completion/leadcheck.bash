# Tab completion for leadcheck in bash. The reply is only ever read as data.
_leadcheck() {
    local program=${1/#\~\//$HOME/} paths word description
    COMPREPLY=()
    {
        read -r paths
        while IFS=$'\t' read -r word description; do COMPREPLY+=("$word"); done
    } < <("$program" __complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null </dev/null)

    # Where there are no words, `-o default` offers files. Before bash 4 there is no compopt to change that.
    case $paths in
        none) compopt +o default 2>/dev/null ;;
        folders) compopt +o default -o dirnames 2>/dev/null ;;
        files)
            if ((${#COMPREPLY[@]})) && compopt -o filenames 2>/dev/null; then
                while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$2")
            fi
            ;;
    esac
    return 0
}
complete -o default -F _leadcheck leadcheck
