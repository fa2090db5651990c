# Kernelab's completion for bash. It asks the program on each Tab, so it never goes out of date.
# shellcheck shell=bash

_kernelab() {
    local line=${COMP_LINE:0:COMP_POINT} words answer=() offer
    # Bash's own COMP_WORDS are cut at : and = too. Without -r, a backslash keeps a space in its word.
    # shellcheck disable=SC2162
    read -a words <<<"$line"
    [[ $line != *[!\\][[:space:]] ]] || words+=("")
    local program=${words[0]} typed=${words[-1]}
    if [[ $program != lab ]]; then # that one, on PATH, is some other program
        mapfile -t answer < <("${program/#\~\//$HOME/}" __complete "${words[@]:1}" 2>/dev/null)
    fi

    COMPREPLY=()
    case ${answer[0]:-files} in
        files) compopt -o default ;;
        folders) compopt -o dirnames ;;
        words)
            for offer in "${answer[@]:1}"; do
                offer=${offer%%$'\t'*}
                COMPREPLY+=("${offer:${#typed}-${#2}}") # bash replaces only $2, the part after a : or =
            done
            ;;
    esac
}

complete -F _kernelab kernelab lab
