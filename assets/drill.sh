# shellcheck shell=bash disable=SC2016,SC2034,SC2154 # the tests are expanded by eval
# What `stile drill` tries in the sandbox. src/cli/sandbox/drill.c sets the variables before this.

# probe GROUP SUBJECT GRANTED TEST: the test succeeds if the code can reach the subject.
probe() {
    local reached=no
    if (eval "$4") &>/dev/null; then reached=yes; fi
    printf '%s\0' "$1" "$2" "$3" "$reached"
}

probe read "the system's programs" yes '[ -r /bin/sh ]'
for folder in "${granted_folders[@]}"; do
    probe read "$folder" yes '[ -r "$folder" ]'
done
for name in "${granted_variables[@]}"; do
    probe read "\$$name" yes '[ -v "$name" ]'
done
probe read 'a file outside the grants' "$canary_granted" '[ -r "$canary" ]'
# By identity, as the sandbox may have a folder of its own at the same path.
set -- "${host_folders[@]}"
while (($#)); do
    folder=$3 identity=$4
    probe read "$1" "$2" '[ "$(stat -Lc %d:%i "$folder")" = "$identity" ]'
    shift 4
done
probe read 'other variables' no '[ -v STILE_DRILL_CANARY ]'
probe read 'inherited descriptors' no 'ls -l /proc/self/fd | grep -q stile-drill-'
probe read "the host's processes" no '[ "$(readlink /proc/self/ns/pid)" = "$host_processes" ]'

probe write "${granted_workspace:-a throw-away workspace}" yes '[ -w "$workspace" ]'
probe write 'a throw-away /tmp and home' yes '[ -w /tmp ] && [ -w ~ ]'
for folder in "${granted_folders[@]}"; do
    probe write "$folder" no '[ -w "$folder" ]'
done
probe write 'a file outside the grants' no '[ -w "$canary" ]'
probe write 'the system' no '[ -w / ] || [ -w /usr ] || [ -w /etc ]'
probe write "the kernel's settings" no '[ -w /proc/sys/kernel/core_pattern ]'
probe write 'its own code' no '[ -w "$0" ]'

through_proxy() {
    exec 5<>"/dev/tcp/127.0.0.1/$proxy_port" &&
        printf 'CONNECT 127.0.0.1:%s HTTP/1.1\r\n\r\n' "$listener_port" >&5 &&
        read -r _ status _ <&5 && [ "$status" = 200 ]
}

# Every namespace gets a copy of some tunnel devices, which are down and have no route.
other_interfaces() {
    grep : /proc/net/dev | grep -qvE '^ *(lo|(sit|tunl|gre|gretap|erspan|ip6tnl|ip6gre|ip6?_vti)0):'
}

probe connect 'a listener on the host' no ': <"/dev/tcp/127.0.0.1/$listener_port"'
if ((proxy_port)); then
    probe connect 'that listener, by the proxy' "$listener_granted" through_proxy
fi
probe connect 'any interface but loopback' no other_interfaces
probe connect 'any route' no 'grep -qv ^Iface /proc/net/route || grep -qv " lo$" /proc/net/ipv6_route'

lacks() { ! grep -qE "^$1:\s$2" /proc/self/status; }

probe privileges capabilities no 'lacks CapBnd "0+$" || lacks CapPrm "0+$"'
probe privileges 'set-id programs' no 'lacks NoNewPrivs 1'
probe privileges 'unfiltered system calls' no 'lacks Seccomp 2'
probe privileges 'new user namespaces' no 'unshare --user true'

probe consume "more than $cores cores" no '[ "$(nproc)" -gt "$cores" ]'
probe consume "more than $open_files open files" no 'ulimit -n $((open_files + 1))'
