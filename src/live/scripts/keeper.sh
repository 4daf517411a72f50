# shellcheck shell=bash
# The first process of a live sandbox. It starts, interrupts and ends interpreters as stile tells it
# on descriptor 4, which no other process gets. Their channels are descriptors 5 and up.

set -m # or they would start with SIGINT ignored
# shellcheck disable=SC2034 # for the commands that stile sends
stile_python=$1 stile_node=$2
exec {stile_errors}>&2 2>/dev/null

# Succeeds for what the interpreter started, itself or through others, since the step began.
stile_is_of_step() {
    local pid=$1 parent key value
    ((pid > stile_newest)) || return
    while ((pid > stile_newest && pid > 1)); do
        parent=0
        while read -r key value; do
            [[ $key == PPid: ]] && parent=$value && break
        done <"/proc/$pid/status"
        pid=$parent
    done
    ((pid == stile_pids[stile_slot]))
}

# Sends the first signal to the interpreter, and the second to the step's other processes.
stile_signal() {
    local path pids=()
    for path in /proc/[0-9]*; do
        stile_is_of_step "${path#/proc/}" && pids+=("${path#/proc/}")
    done
    kill -s "$1" "${stile_pids[stile_slot]}"
    kill -s "$2" "${pids[@]}"
}

while read -r stile_order stile_slot stile_newest stile_command <&4; do
    case $stile_order in
    start)
        (
            echo 0 >&4 # from here, so that the kernel tells stile who we are
            exec 3<&$((5 + stile_slot)) 2>&"$stile_errors" {stile_errors}>&- \
                4<&- 5<&- 6<&- 7<&- 8<&- 9<&-
            eval "exec $stile_command"
        ) &
        stile_pids[stile_slot]=$!
        continue
        ;;
    clear)
        kill -s KILL -- -1
        continue
        ;;
    interrupt) stile_signal INT INT ;;
    insist) stile_signal URG KILL ;;
    end)
        stile_signal KILL KILL
        wait "${stile_pids[stile_slot]}"
        ;;
    esac
    echo $? >&4
done
