# shellcheck shell=bash
# Runs a session's steps in one bash; repl.h has the protocol. The loop itself is in repl.c, outside
# any function, so that what a step declares is global.

exec 15<&3 3<&-

stile_next() {
    local status=$? newest
    builtin trap : INT URG
    if [[ -n ${stile_options-} ]]; then
        builtin trap - DEBUG
        builtin set +T
        [[ $stile_options != *e* ]] || builtin set -e
        stile_options='' stile_status='' status=130
    fi
    IFS=' ' builtin read -r _ _ _ _ newest </proc/loadavg
    if [[ -z ${stile_number-} ]]; then
        builtin echo "ready $newest"
    else
        builtin echo "done $newest $stile_number ${stile_status:-$status} $((${#stile_status} > 0))"
    fi >&15
    { IFS='' builtin read -r stile_number && IFS='' builtin read -r -d '' stile_code; } <&15 ||
        builtin exit 0
    if [[ $- == *x* ]]; then # only the step's own commands are traced
        builtin set +x
        stile_code="builtin set -x; $stile_code"
    fi
    # Not reached if the step is left early. It also keeps `set -e` from judging the `eval`.
    stile_code+=$'\n\n{ stile_status=$?; } 2>/dev/null'
    stile_status=''
    builtin trap '{ stile_interrupt; stile_is_between || builtin return 130; } 2>/dev/null' INT URG
}

stile_is_between() {
    [[ ! ${BASH_SOURCE[1]-} || ${FUNCNAME[1]-} == stile_* ]]
}

# bash cannot abandon a script, so each command that follows leaves its function or file instead.
stile_interrupt() {
    stile_options=${stile_options:-$-}
    builtin set +e -T
    builtin trap '{ stile_is_between || builtin return 130; } 2>/dev/null' DEBUG
}
