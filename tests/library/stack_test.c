/* Deep input on a small thread is refused, and never runs off the stack. */
#include <pthread.h>

#include "fixture.h"

#ifdef __SANITIZE_ADDRESS__
enum { STACK_BYTES = 192 << 10 }; /* its frames are larger, and so is the reserve */
#else
enum { STACK_BYTES = 128 << 10 };
#endif

/* `start`, `open` some number of times, `core`, and as many of `close`. */
static const struct {
    const char *lang, *start, *open, *core, *close;
} shapes[] = {
    {"bash", "", "( ", "touch canary", " )"},
    {"bash", "", "{ ", "touch canary", "; }"},
    {"bash", "", "echo \"$(", "touch canary", ")\""},
    {"bash", "", "if true; then ", "touch canary", "; fi"},
    {"bash", "", "for a in b; do ", "touch canary", "; done"},
    {"bash", "", "case a in a) ", "touch canary", ";; esac"},
    {"bash", "", "true && ", "touch canary", ""},
    {"bash", "", "true | ", "touch canary", ""},
    {"bash", "", "eval ", "touch canary", ""},
    {"bash", "", "env nice ", "touch canary", ""},
    {"bash", "touch ", "${a:-", "canary", "}"},
    {"bash", "touch ", "{a,", "canary", "}"},
    {"bash", "touch canary; echo $", "((", "1", "))"},
    {"bash", "touch canary; find . ", "\\( ! ", "-name a", " \\)"},
    {"bash", "touch canary; sed -E 's/", "(", "a", ")"},
    {"python", "import os\n", "(", "os.system('touch canary')", ")"},
    {"python", "import os\n", "[", "os.system('touch canary')", "]"},
    {"python", "import os\n", "str(", "os.system('touch canary')", ")"},
    {"python", "import os\n", "not ", "os.system('touch canary')", ""},
    {"python", "import os\n", "a + ", "os.system('touch canary')", ""},
    {"python", "import os\n", "a if b else ", "os.system('touch canary')", ""},
    {"python", "import os\n", "(lambda: ", "os.system('touch canary')", ")()"},
    {"python", "import os\n", "", "os.system('touch canary')", ".a()"},
    {"python", "import os\n", "[", "os.system('touch canary')", " for a in b]"},
    {"ipython", "", "%time ", "!touch canary", ""},
    {"markdown", "```sh\ntouch canary\n```\n", "> - ", "a", ""},
    {NULL, "", "( ", "touch canary", " )"},
};

static char *nested(size_t shape, size_t depth)
{
    char *code = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&code, &size);
    fputs(shapes[shape].start, out);
    for (size_t i = 0; i < depth; i++)
        fputs(shapes[shape].open, out);
    fputs(shapes[shape].core, out);
    for (size_t i = 0; i < depth; i++)
        fputs(shapes[shape].close, out);
    fclose(out);
    return code;
}

static void *check(void *request)
{
    return checked(request);
}

static void *run(void *request)
{
    return ran(request);
}

static void *scan(void *path)
{
    stile_policy *own = stile_policy_load("../canary.yaml", NULL);
    stile_report *report = stile_scan(own, NULL, &(const char *){path}, 1);
    stile_policy_free(own);
    return report;
}

static stile_report *on_small_stack(void *(*work)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_t thread;
    void *report = NULL;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, work, argument), 0);
    pthread_join(thread, &report);
    pthread_attr_destroy(&attributes);
    return report;
}

TEST(no_depth_is_allowed_or_crashes)
{
    static const size_t depths[] = {3, 15, 40, 90, 190, 590, 3000};
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
        for (size_t i = 0; i < sizeof depths / sizeof *depths; i++) {
            char *code = nested(shape, depths[i]);
            stile_request *request = request_for(shapes[shape].lang, code);
            if (verdict_from(on_small_stack(check, request)) == STILE_ALLOW)
                fail_msg("allowed at depth %zu: %.60s", depths[i], code);
            free(code);
        }
    }
}

TEST(the_refusal_names_the_stack)
{
    char *code = nested(2, 100);
    stile_report *report = on_small_stack(check, request_for("bash", code));
    assert_contains(stile_report_text(report), "too deeply for this thread's stack");
    stile_report_free(report);
    free(code);
}

TEST(ordinary_work_fits)
{
    const char *code = "for n in 6; do if true; then echo \"$(expr $n \\* 7)\"; fi; done";
    stile_report *report = on_small_stack(run, request_for("bash", code));
    assert_string_equal(stile_report_output(report, STILE_STDOUT, NULL), "42\n");
    stile_report_free(report);

    char *deep = nested(2, 100);
    write_file("deep.sh", deep);
    free(deep);
    assert_int_not_equal(verdict_from(on_small_stack(scan, "deep.sh")), STILE_ALLOW);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_depth_is_allowed_or_crashes),
                                       cmocka_unit_test(the_refusal_names_the_stack),
                                       cmocka_unit_test(ordinary_work_fits)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
