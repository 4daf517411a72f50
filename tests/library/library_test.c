#include "fixture.h"

#define DEFAULT_LOG "../home/.local/state/stile/audit.jsonl"

static stile_request *with(stile_request *request, const char *option, const char *value)
{
    stile_request_set(request, option, value);
    return request;
}

static void assert_refused(stile_report *report, const char *cause)
{
    assert_int_equal(stile_report_verdict(report), STILE_DENY);
    assert_int_equal(stile_report_exit_code(report), 125);
    assert_contains(stile_report_error(report), cause);
    assert_contains(stile_report_text(report), cause);
    assert_contains(stile_report_json(report), "\"verdict\":\"deny\"");
    assert_contains(stile_report_json(report), cause);
    assert_null(stile_report_finding(report, 0));
    stile_report_free(report);
}

TEST(a_report_holds_findings_and_outlives_its_policy)
{
    stile_policy *own = stile_policy_load("../canary.yaml", NULL);
    assert_string_equal(stile_policy_hash(own), stile_policy_hash(policy));
    assert_int_equal(strlen(stile_policy_hash(own)), 64);
    stile_request *request = with(request_for("bash", "f=canary\n  touch $f"), "name", "job.sh");
    stile_report *report = stile_check(own, request);
    stile_request_free(request);
    stile_policy_free(own);

    const stile_finding *finding = stile_report_finding(report, 0);
    assert_string_equal(finding->rule, "test.canary");
    assert_string_equal(finding->action, "deny");
    assert_string_equal(finding->message, "touches the canary");
    assert_string_equal(finding->advice, "Leave it alone.");
    assert_string_equal(finding->source, "job.sh");
    assert_int_equal(finding->line, 2);
    assert_int_equal(finding->column, 3);
    assert_null(stile_report_finding(report, 1));
    assert_null(stile_report_error(report));
    assert_contains(stile_report_text(report), "job.sh:2:3");
    assert_contains(stile_report_text(report), "nothing was run");
    assert_int_equal(verdict_from(report), STILE_DENY);
}

TEST(harmless_code_is_allowed_in_silence)
{
    stile_report *report = checked(request_for(NULL, "#!/bin/bash\nls"));
    assert_string_equal(stile_report_text(report), "");
    assert_string_equal(stile_report_json(report),
                        "{\"schema\":1,\"verdict\":\"allow\",\"safe\":false,"
                        "\"lang\":\"bash\",\"findings\":[]}");
    assert_int_equal(verdict_from(report), STILE_ALLOW);
    assert_string_equal(stile_version(), STILE_VERSION);
}

TEST(null_is_safe_everywhere)
{
    stile_request_add_code(NULL, "bash", "ls", 2);
    stile_request_add_file(NULL, "a", "", 0);
    stile_request_set(NULL, "cwd", "/");
    stile_request_on_ask(NULL, NULL, NULL);
    stile_request_cancel_on(NULL, 1);
    stile_request_free(NULL);
    stile_session_free(NULL);
    stile_policy_free(NULL);
    assert_non_null(stile_policy_error(NULL));
    assert_string_equal(stile_policy_notices(NULL), "");
    assert_string_equal(stile_policy_hash(NULL), "");
    assert_string_equal(stile_report_output(NULL, STILE_STDOUT, NULL), "");
    assert_refused(NULL, "out of memory");
    assert_refused(stile_check(NULL, NULL), "no policy");
    assert_refused(stile_run(NULL, NULL), "no policy");
    assert_refused(stile_scan(NULL, NULL, NULL, 0), "no policy");
    assert_refused(stile_scan(policy, NULL, NULL, 3), "no path");
    assert_refused(checked(NULL), "no request");
    assert_int_equal(verdict_from(checked_in(NULL, request_for("bash", "ls"))), STILE_DENY);
    stile_session *session = stile_session_new(NULL, NULL);
    assert_refused(checked_in(session, request_for("bash", "ls")), "no policy");
    stile_session_free(session);
}

TEST(a_mistake_in_a_request_denies)
{
    static const char *const mistakes[][3] = {
        {"timeot", "1", "unknown option 'timeot'"},   {NULL, NULL, "unknown option"},
        {"timeout", "0", "timeout takes seconds"},    {"memory", "lots", "memory takes a size"},
        {"jobs", "-1", "jobs takes a number"},        {"cwd", NULL, "cwd takes a value"},
        {"no-log", "false", "no-log takes no value"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *const *mistake = mistakes[i];
        assert_refused(checked(with(request_for("bash", "ls"), mistake[0], mistake[1])),
                       mistake[2]);
        assert_refused(ran(with(request_for("bash", "ls"), mistake[0], mistake[1])), mistake[2]);
    }
    assert_refused(checked(request_for("pyhton", "1")), "unknown language 'pyhton'");
    assert_refused(checked(stile_request_new()), "no code");
    assert_refused(ran(stile_request_new()), "no code");

    stile_request *request = stile_request_new();
    stile_request_add_code(request, "bash", NULL, 4);
    assert_refused(checked(request), "NULL");
    stile_request_add_file(request = stile_request_new(), NULL, "", 0);
    assert_refused(checked(request), "needs a path");
    stile_request_cancel_on(request = request_for("bash", "ls"), -1);
    assert_refused(ran(request), "above 0");

    stile_session *session =
        stile_session_new(policy, request = with(stile_request_new(), "x", ""));
    stile_request_free(request);
    assert_refused(checked_in(session, request_for("bash", "ls")), "unknown option 'x'");
    stile_session_free(session);
}

TEST(too_much_code_denies)
{
    size_t length = 5 << 20;
    char *code = memset(malloc(length), ' ', length);
    stile_request *request = stile_request_new();
    stile_request_add_code(request, "bash", code, length);
    free(code);
    assert_refused(checked(with(request, "no-log", NULL)), "larger than");
}

TEST(a_broken_policy_denies)
{
    write_file("../broken.yaml", "version: 1\nrulez: []\n");
    stile_policy *broken = stile_policy_load("../broken.yaml", NULL);
    assert_contains(stile_policy_error(broken), "broken.yaml:2");
    stile_request *request = request_for("bash", "ls");
    assert_refused(stile_check(broken, request), "broken.yaml:2");
    assert_refused(stile_run(broken, request), "broken.yaml:2");
    stile_request_free(request);
    stile_policy_free(broken);
}

TEST(a_projects_policy_is_found_and_cannot_loosen)
{
    mkdir("project", 0700);
    write_file("project/stile.yaml", "version: 1\nextends: sandboxed\n");
    stile_policy *found = stile_policy_load(NULL, "project");
    assert_null(stile_policy_error(found));
    assert_contains(stile_policy_notices(found), "stile.yaml");
    stile_policy_free(found);
}

TEST(pieces_stand_or_fall_together)
{
    stile_request *request = request_for("bash", "ls");
    stile_request_add_file(request, "job.sh", "touch canary", 12);
    add_code(request, "bash", "bash job.sh");
    stile_report *report = checked(request);
    assert_string_equal(stile_report_finding(report, 0)->source, "block 2");
    assert_int_equal(verdict_from(report), STILE_DENY);
}

TEST(the_context_says_which_disk_is_read)
{
    write_file("saved.sh", "touch canary\n");
    assert_int_equal(verdict_from(checked(request_for("bash", "bash saved.sh"))), STILE_DENY);
    stile_request *request = with(request_for("bash", "bash saved.sh"), "no-disk", NULL);
    assert_int_equal(verdict_from(checked(request)), STILE_ALLOW);
    request = with(request_for("bash", "bash /app/saved.sh"), "workspace", "/app");
    assert_int_equal(verdict_from(checked(with(request, "mount", "."))), STILE_DENY);
}

TEST(a_session_remembers_only_what_was_allowed)
{
    stile_request *context = with(stile_request_new(), "keep-shell", NULL);
    stile_session *session = stile_session_new(policy, context);
    stile_request_free(context);
    static const struct {
        const char *code;
        stile_verdict verdict;
    } steps[] = {
        {"f=canary", STILE_ALLOW}, {"f=other; touch question", STILE_ASK},
        {"touch $f", STILE_DENY},  {"f=other", STILE_ALLOW},
        {"touch $f", STILE_ALLOW},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        assert_int_equal(verdict_from(checked_in(session, request_for("bash", steps[i].code))),
                         steps[i].verdict);
    stile_session_free(session);
}

TEST(a_session_can_be_told_where_it_is)
{
    assert_int_equal(mkdir("inner", 0700), 0);
    write_file("inner/step.sh", "touch canary\n");
    stile_request *context = with(stile_request_new(), "keep-shell", NULL);
    stile_session *session = stile_session_new(policy, context);
    stile_request_free(context);
    stile_request *moved = with(request_for("bash", "true"), "cwd", "inner");
    assert_int_equal(verdict_from(checked_in(session, moved)), STILE_ALLOW);
    for (int replays = 0; replays < 2; replays++)
        assert_int_equal(verdict_from(checked_in(session, request_for("bash", "bash step.sh"))),
                         STILE_DENY);
    stile_session_free(session);
}

typedef struct {
    bool agree;
    int asked;
} Owner;

static bool answer(void *context, const stile_report *report)
{
    Owner *owner = context;
    owner->asked += stile_report_verdict(report) == STILE_ASK &&
                    strcmp(stile_report_finding(report, 0)->rule, "test.question") == 0;
    return owner->agree;
}

static stile_request *asking(Owner *owner, const char *code)
{
    stile_request *request = request_for("bash", code);
    stile_request_on_ask(request, answer, owner);
    return request;
}

TEST(the_owner_decides_a_question_but_not_a_denial)
{
    Owner yes = {true}, no = {false};
    stile_report *report = checked(asking(&yes, "touch question"));
    assert_contains(stile_report_json(report), "\"confirmed\":true");
    assert_int_equal(verdict_from(report), STILE_ALLOW);
    assert_int_equal(verdict_from(checked(asking(&no, "touch question"))), STILE_ASK);
    assert_int_equal(verdict_from(checked(asking(&yes, "touch question; touch canary"))),
                     STILE_DENY);

    assert_int_equal(verdict_from(ran(with(asking(&no, "touch question"), "write", "."))),
                     STILE_ASK);
    assert_int_not_equal(access("question", F_OK), 0);
    assert_int_equal(verdict_from(ran(with(asking(&yes, "touch question"), "write", "."))),
                     STILE_ALLOW);
    assert_int_equal(access("question", F_OK), 0);
    assert_int_equal(yes.asked, 2);
    assert_int_equal(no.asked, 2);
}

TEST(stops_and_runs_are_logged)
{
    size_t before = count_lines(DEFAULT_LOG);
    stile_report_free(checked(request_for("bash", "ls")));
    stile_report_free(checked(with(request_for("bash", "touch canary"), "no-log", NULL)));
    stile_report_free(checked(with(request_for("bash", "touch canary"), "log", "../own.jsonl")));
    assert_int_equal(count_lines(DEFAULT_LOG), before);
    assert_int_equal(count_lines("../own.jsonl"), 1);
    stile_report_free(checked(request_for("bash", "touch canary")));
    stile_report_free(ran(request_for("bash", "true")));
    assert_int_equal(count_lines(DEFAULT_LOG), before + 3); /* a run has two records */

    stile_report *report = checked(with(request_for("bash", "touch canary"), "log", "."));
    assert_contains(stile_report_json(report), "\"log_error\":\"cannot write the audit log");
    stile_report_free(report);
}

TEST(a_run_gives_its_output_and_status)
{
    stile_request *request = with(request_for("bash", "cat; printf '\\0!'"), "stdin", "in");
    add_code(request, "bash", "echo oops >&2; : >made; exit 7");
    stile_report *report = ran(request);
    size_t length;
    assert_int_equal(stile_report_exit_code(report), 7);
    assert_memory_equal(stile_report_output(report, STILE_STDOUT, &length), "in\0!", 5);
    assert_int_equal(length, 4);
    assert_string_equal(stile_report_output(report, STILE_STDERR, NULL), "oops\n");
    assert_contains(stile_report_text(report), "made made");
    assert_int_equal(verdict_from(report), STILE_ALLOW);
}

TEST(blocked_code_does_not_run)
{
    stile_report *report = ran(with(request_for("bash", ": >first; touch canary"), "write", "."));
    assert_int_equal(stile_report_exit_code(report), 126);
    assert_contains(stile_report_text(report), "nothing was run");
    assert_int_not_equal(access("first", F_OK), 0);
    stile_report_free(report);

    stile_request *request = request_for("bash", "ls");
    add_code(request, NULL, "ls");
    assert_refused(ran(request), "must be in a language that runs");
    stile_request_add_file(request = stile_request_new(), "a", "", 0);
    assert_refused(ran(request), "takes no files");
    assert_refused(ran(with(request_for("bash", "ls"), "read", "absent")), "cannot grant");
}

TEST(a_run_ends_when_told_to)
{
    stile_report *report = ran(with(request_for("bash", "sleep 30"), "timeout", "0.2"));
    assert_int_equal(stile_report_exit_code(report), 124);
    stile_report_free(report);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[1]);
    stile_request *request = request_for("bash", "sleep 30");
    stile_request_cancel_on(request, ends[0]);
    report = ran(request);
    assert_contains(stile_report_json(report), "\"cancelled\":true");
    stile_report_free(report);
    close(ends[0]);
}

static stile_report *scanned(stile_request *options, const char *path)
{
    stile_report *report = stile_scan(policy, options, &path, 1);
    stile_request_free(options);
    return report;
}

static void count_output(void *total, stile_stream stream, const char *bytes, size_t length)
{
    *(size_t *)total += stream == STILE_STDOUT && bytes ? length : 0;
}

TEST(a_sandbox_remembers_and_outlives_its_options)
{
    stile_request *options = with(stile_request_new(), "set-env", "NAME=canary");
    stile_sandbox *box = stile_sandbox_new(policy, options);
    stile_request_free(options);
    assert_null(stile_sandbox_upload(box, "a", "x\0y", 3));
    assert_int_equal(verdict_from(stepped(box, request_for("bash", "f=canary; cp a $NAME"))),
                     STILE_ALLOW);
    assert_int_equal(verdict_from(stepped(box, request_for("bash", "touch $f"))), STILE_DENY);

    const char *contents;
    size_t length, streamed = 0;
    assert_null(stile_sandbox_download(box, "canary", &contents, &length));
    assert_int_equal(length, 3);
    assert_memory_equal(contents, "x\0y", 3);
    assert_contains(stile_sandbox_download(box, "../a", &contents, &length), "in the workspace");

    stile_request *request = request_for("python", "print('four'); 6 * 7");
    stile_request_on_output(request, count_output, &streamed);
    stile_report *report = stepped(box, request);
    assert_string_equal(stile_report_result(report), "42");
    assert_int_equal(streamed, 5);
    stile_report_free(report);

    assert_refused(stepped(box, with(request_for("bash", "ls"), "memory", "1G")),
                   "not of one step");
    assert_null(stile_sandbox_restart(box));
    assert_int_equal(verdict_from(stepped(box, request_for("bash", "touch x$f"))), STILE_ALLOW);
    stile_sandbox_free(box);
}

TEST(an_unusable_sandbox_refuses)
{
    assert_int_equal(verdict_from(stepped(NULL, request_for("bash", "ls"))), STILE_DENY);
    assert_non_null(stile_sandbox_start(NULL));
    stile_sandbox *box = stile_sandbox_new(NULL, NULL);
    assert_refused(stepped(box, request_for("bash", "ls")), "there is no policy");
    assert_contains(stile_sandbox_upload(box, "a", "", 0), "there is no policy");
    stile_sandbox_free(box);
}

TEST(a_scan_lists_findings_by_file)
{
    mkdir("notes", 0700);
    write_file("notes/bad.md", "Try:\n\n```sh\ntouch canary\n```\n");
    write_file("notes/good.md", "```sh\nls\n```\n");
    stile_report *report = scanned(NULL, "notes");
    assert_string_equal(stile_report_finding(report, 0)->source, "notes/bad.md");
    assert_int_equal(stile_report_finding(report, 0)->line, 4);
    assert_int_equal(verdict_from(report), STILE_DENY);
    stile_request *options = with(with(stile_request_new(), "exclude", "bad.*"), "jobs", "1");
    assert_int_equal(verdict_from(scanned(options, "notes")), STILE_ALLOW);

    report = scanned(NULL, "absent");
    assert_contains(stile_report_error(report), "absent");
    assert_int_equal(verdict_from(report), STILE_DENY);
    assert_refused(scanned(with(stile_request_new(), "baseline", "lost.json"), "notes"),
                   "lost.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_holds_findings_and_outlives_its_policy),
        cmocka_unit_test(harmless_code_is_allowed_in_silence),
        cmocka_unit_test(null_is_safe_everywhere),
        cmocka_unit_test(a_mistake_in_a_request_denies),
        cmocka_unit_test(too_much_code_denies),
        cmocka_unit_test(a_broken_policy_denies),
        cmocka_unit_test(a_projects_policy_is_found_and_cannot_loosen),
        cmocka_unit_test(pieces_stand_or_fall_together),
        cmocka_unit_test(the_context_says_which_disk_is_read),
        cmocka_unit_test(a_session_remembers_only_what_was_allowed),
        cmocka_unit_test(a_session_can_be_told_where_it_is),
        cmocka_unit_test(the_owner_decides_a_question_but_not_a_denial),
        cmocka_unit_test(stops_and_runs_are_logged),
        cmocka_unit_test(a_run_gives_its_output_and_status),
        cmocka_unit_test(blocked_code_does_not_run),
        cmocka_unit_test(a_run_ends_when_told_to),
        cmocka_unit_test(a_sandbox_remembers_and_outlives_its_options),
        cmocka_unit_test(an_unusable_sandbox_refuses),
        cmocka_unit_test(a_scan_lists_findings_by_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
