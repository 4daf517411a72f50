/* What the library's tests share: a temporary home and workspace, and a policy with harmless
 * canaries to deny and to ask about. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stile.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_ = (text);                                                               \
        if (!whole_ || !strstr(whole_, part))                                                      \
            fail_msg("no '%s' in: %s", part, whole_ ? whole_ : "NULL");                            \
    } while (0)

static const char canary_policy[] =
    "version: 1\n"
    "rules:\n"
    "  - id: test.canary\n"
    "    match: {effect: exec, program: touch, args: {contains: canary}}\n"
    "    action: deny\n"
    "    message: touches the canary\n"
    "    advice: Leave it alone.\n"
    "    tests: {deny: ['touch canary'], allow: ['touch other']}\n"
    "  - id: test.question\n"
    "    match: {effect: exec, program: touch, args: {contains: {regex: '^quest.on$'}}}\n"
    "    action: ask\n"
    "    message: touches the question\n"
    "    advice: Ask first.\n"
    "    tests: {ask: ['touch question'], allow: ['touch other']}\n";

static char scratch[] = "/tmp/stile-library-XXXXXX";
static stile_policy *policy;

static inline void write_file(const char *path, const char *contents)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(contents, file);
    fclose(file);
}

static inline size_t count_lines(const char *path)
{
    size_t lines = 0;
    FILE *file = fopen(path, "r");
    for (int c; file && (c = fgetc(file)) != EOF;)
        lines += c == '\n';
    if (file)
        fclose(file);
    return lines;
}

static inline int enter_scratch(__attribute__((unused)) void **state)
{
    char home[sizeof scratch + sizeof "/home"];
    if (!mkdtemp(scratch) || chdir(scratch) || mkdir("home", 0700) || mkdir("work", 0700) ||
        chdir("work"))
        return -1;
    snprintf(home, sizeof home, "%s/home", scratch);
    setenv("HOME", home, 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_STATE_HOME");
    write_file("../canary.yaml", canary_policy);
    policy = stile_policy_load("../canary.yaml", NULL);
    if (stile_policy_error(policy))
        print_error("%s\n", stile_policy_error(policy));
    return stile_policy_error(policy) ? -1 : 0;
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

static inline int leave_scratch(__attribute__((unused)) void **state)
{
    stile_policy_free(policy);
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static inline void add_code(stile_request *request, const char *lang, const char *code)
{
    stile_request_add_code(request, lang, code, strlen(code));
}

static inline stile_request *request_for(const char *lang, const char *code)
{
    stile_request *request = stile_request_new();
    add_code(request, lang, code);
    return request;
}

/* These take the request, or the report, and free it. */

static inline stile_report *checked(stile_request *request)
{
    stile_report *report = stile_check(policy, request);
    stile_request_free(request);
    return report;
}

static inline stile_report *ran(stile_request *request)
{
    stile_report *report = stile_run(policy, request);
    stile_request_free(request);
    return report;
}

static inline stile_report *stepped(stile_sandbox *box, stile_request *request)
{
    stile_report *report = stile_sandbox_run(box, request);
    stile_request_free(request);
    return report;
}

static inline stile_report *checked_in(stile_session *session, stile_request *request)
{
    stile_report *report = stile_session_check(session, request);
    stile_request_free(request);
    return report;
}

static inline stile_verdict verdict_from(stile_report *report)
{
    stile_verdict verdict = stile_report_verdict(report);
    stile_report_free(report);
    return verdict;
}
