# Kernelab's completion for fish. It asks the program on each Tab, so it never goes out of date.

function __kernelab_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    set -l answer files
    if test $program != lab # that one, on PATH, is some other program
        set answer ($program __complete $words[2..] "$typed" 2>/dev/null)
    end
    switch "$answer[1]"
        case words
            string join \n -- $answer[2..]
        case folders
            __fish_complete_directories "$typed"
        case '*'
            complete --do-complete "__kernelab_no_such_command $typed"
    end
end

for name in kernelab lab
    complete --command $name --no-files --arguments '(__kernelab_complete)'
end
