#compdef kernelab lab
# Kernelab's completion for zsh. It asks the program on each Tab, so it never goes out of date.

_kernelab() {
    local program=${(Q)words[1]}
    local -a answer offers
    if [[ $program != lab ]]; then # that one, on PATH, is some other program
        answer=("${(@f)$("${program/#\~\//$HOME/}" __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
    fi
    if [[ $answer[1] == words ]]; then
        offers=("${(@)${(@)answer[2,-1]//:/\\:}/$'\t'/:}")
        _describe kernelab offers
        return
    fi
    compset -P '--*='
    if [[ $answer[1] == folders ]]; then _files -/; else _files; fi
}

# This file may be loaded from $fpath, or sourced.
if [[ $funcstack[1] == _kernelab ]]; then _kernelab "$@"; else compdef _kernelab kernelab lab; fi
