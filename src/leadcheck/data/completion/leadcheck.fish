# Tab completion for leadcheck in fish. The reply is only ever read as data.
function __leadcheck_complete
    set -l program (commandline -opc | string match -rv '^\w+=' | string replace -r '^~/' "$HOME/")[1]
    command -q -- $program; or return
    set -l lines (command $program __complete (commandline -cp | string collect) 2>/dev/null </dev/null)
    set -l begun (commandline -ct)
    # Fish completes "--format=j" as one word, so each offer needs that flag before it.
    set -l flag (string match -r -- '^--[a-z-]+=' "$begun")
    set -l offers $lines[2..]
    set begun (string replace -- "$flag" '' "$begun")
    switch "$lines[1]"
        case files
            set -a offers (complete --do-complete "__leadcheck_path $begun")  # as for an unknown command
        case folders
            set -a offers (__fish_complete_directories "$begun" '')
    end
    string join \n -- "$flag"$offers
end

complete --command leadcheck --erase
complete --command leadcheck --no-files --arguments '(__leadcheck_complete)'
