/* Fails each allocation in turn, alone and with all that follow. Code that should be stopped must
 * never be allowed, and nothing may crash or, under AddressSanitizer, leak. */
#include <errno.h>
#include <stdatomic.h>

#include "fixture.h"

static atomic_size_t allocations, first_failure, last_failure;

static bool fails(void)
{
    size_t number = ++allocations;
    if (number < first_failure || number > last_failure)
        return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters, *__wrap_##name parameters;                                     \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return fails() ? NULL : __real_##name arguments;                                           \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *block, size_t size), (block, size))
WRAP(strdup, (const char *text), (text))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* A sanitizer's build makes every small object an allocation, so there they are sampled. */
#ifdef __SANITIZE_ADDRESS__
enum { MOST_TRIALS = 80 };
#else
enum { MOST_TRIALS = 400 };
#endif

/* `scenario` returns whether all went as it would with memory to spare. */
static void exhaust(bool (*scenario)(void))
{
    allocations = 0;
    assert_true(scenario());
    size_t total = allocations, disturbed = 0;
    for (size_t first = 1; first <= total; first += 1 + total / MOST_TRIALS) {
        for (int lasting = 0; lasting < 2; lasting++) {
            allocations = 0;
            first_failure = first;
            last_failure = lasting ? SIZE_MAX : first;
            disturbed += !scenario();
            last_failure = 0;
        }
    }
    assert_true(disturbed > 0);
}

/* Reads all of a report on code that must be stopped, and frees it. */
static bool found_canary(stile_report *report)
{
    assert_int_not_equal(stile_report_verdict(report), STILE_ALLOW);
    assert_true(strlen(stile_report_text(report)) > 0);
    bool found = strstr(stile_report_json(report), "test.canary") != NULL;
    stile_report_free(report);
    return found;
}

static bool load_and_check(void)
{
    stile_policy *loaded = stile_policy_load("../canary.yaml", NULL);
    stile_request *request = request_for("bash", "touch canary");
    stile_request_set(request, "no-log", NULL);
    bool found = found_canary(stile_check(loaded, request));
    stile_request_free(request);
    stile_policy_free(loaded);
    return found;
}

static bool check_a_reply(void)
{
    return found_canary(
        checked(request_for("markdown", "First:\n\n```sh\necho 'touch canary' >job.sh\n```\n\n"
                                        "```sh\nbash job.sh\n```\n")));
}

static bool check_python(void)
{
    return found_canary(
        checked(request_for("python", "import os\nfor f in ['canary']: os.system(f'touch {f}')")));
}

static bool check_a_pattern(void)
{
    stile_verdict verdict = verdict_from(checked(request_for("bash", "touch question")));
    assert_int_not_equal(verdict, STILE_ALLOW);
    return verdict == STILE_ASK;
}

static bool keep_a_session(void)
{
    stile_request *context = stile_request_new();
    stile_request_set(context, "keep-shell", NULL);
    stile_session *session = context ? stile_session_new(policy, context) : NULL;
    stile_request_free(context);
    bool found = verdict_from(checked_in(session, request_for("bash", "f=canary"))) == STILE_ALLOW;
    if (found) {
        found &= found_canary(checked_in(session, request_for("bash", "f=other; touch canary")));
        found &= found_canary(checked_in(session, request_for("bash", "touch $f")));
    }
    stile_session_free(session);
    return found;
}

static bool run_blocked_code(void)
{
    stile_request *request = request_for("bash", "touch canary");
    stile_request_set(request, "write", ".");
    bool found = found_canary(ran(request));
    assert_int_not_equal(access("canary", F_OK), 0);
    return found;
}

static bool scan_a_transcript(void)
{
    return found_canary(stile_scan(policy, NULL, &(const char *){"chat.json"}, 1));
}

TEST(loading_a_policy)
{
    exhaust(load_and_check);
}

TEST(checking)
{
    exhaust(check_a_reply);
    exhaust(check_python);
    exhaust(check_a_pattern);
}

TEST(keeping_a_session)
{
    exhaust(keep_a_session);
}

TEST(scanning)
{
    write_file("chat.json",
               "[{\"role\":\"assistant\",\"content\":\"```sh\\ntouch canary\\n```\"}]\n");
    exhaust(scan_a_transcript);
}

static bool run_allowed_code(void)
{
    stile_report *report = ran(request_for("bash", "echo hello"));
    bool succeeded = stile_report_exit_code(report) == 0;
    if (succeeded)
        assert_string_equal(stile_report_output(report, STILE_STDOUT, NULL), "hello\n");
    stile_report_free(report);
    return succeeded;
}

/* Whatever fails, the shell never knows of a variable that the gate does not. */
static bool keep_a_sandbox(void)
{
    stile_request *options = stile_request_new();
    stile_request_set(options, "write", ".");
    stile_sandbox *box = options ? stile_sandbox_new(policy, options) : NULL;
    stile_request_free(options);
    stile_report *first = stepped(box, request_for("bash", "f=canary; echo set"));
    bool ran = strcmp(stile_report_output(first, STILE_STDOUT, NULL), "set\n") == 0;
    stile_report_free(first);
    bool stopped = verdict_from(stepped(box, request_for("bash", "touch other $f"))) == STILE_DENY;
    stile_sandbox_free(box);
    assert_int_not_equal(access("canary", F_OK), 0);
    return ran && stopped;
}

TEST(running)
{
    exhaust(run_blocked_code);
    exhaust(run_allowed_code);
    exhaust(keep_a_sandbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_a_policy),  cmocka_unit_test(checking),
        cmocka_unit_test(keeping_a_session), cmocka_unit_test(scanning),
        cmocka_unit_test(running),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
