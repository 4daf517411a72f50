/* Finding code in replies, cells and tool calls. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/limits.h"
#include "extract/block.h"
#include "extract/tools.h"

#define F "```"

typedef struct {
    const char *input, *expected;
} Case;

static jmp_buf stopped;
static Arena arena;
static Budget budget;

static int set_up(void **state)
{
    (void)state;
    arena = arena_make(LIMIT_CHECK_MEMORY, &stopped);
    budget = (Budget){LIMIT_STEPS, LIMIT_DEPTH, &stopped};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    arena_release(&arena);
    return 0;
}

/* "language[code]" for each, marked `?` if tentative or else `~` if no reader would see it. */
static const char *describe(Blocks blocks)
{
    Buf out = {&arena};
    for (size_t i = 0; i < blocks.count; i++) {
        const Block *block = &blocks.items[i];
        buf_text(&out, block->tentative ? "?" : block->visible ? "" : "~");
        buf_text(&out, block->data ? "data" : language_name(block->language));
        if (block->filename.len)
            buf_format(&out, "%s%.*s", block->append ? ">>" : ">", STR_ARG(block->filename));
        buf_format(&out, "[%.*s]", STR_ARG(block->code));
    }
    return buf_str(&out).ptr;
}

typedef Blocks Extractor(Arena *arena, Budget *budget, Str text);

/* Wherever the word MARK is in a block, the map must lead to it in the input. */
static void check_case(Extractor *extract, Case one)
{
    if (setjmp(stopped))
        fail();
    Str input = str_of(one.input);
    Blocks blocks = extract(&arena, &budget, input);
    assert_string_equal(describe(blocks), one.expected);
    for (size_t i = 0; i < blocks.count; i++) {
        size_t at = str_find(blocks.items[i].code, STR("MARK"));
        if (at != NOT_FOUND)
            assert_int_equal(offsets_original(&blocks.items[i].map, at),
                             str_find(input, STR("MARK")));
    }
}

static void check_cases(Extractor *extract, const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        check_case(extract, cases[i]);
}

static void ordinary_replies_give_each_block_once(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"no code", ""},
        {"Hi\n" F "sh\necho MARK\n" F "\nthen\n" F "python\nx = 1\n" F,
         "sh[echo MARK\n]python[x = 1\n]"},
        {F "BASH\r\na\r\nMARK\r\n" F "\r\n", "bash[a\r\nMARK\r\n]"},
        {"1. Run:\n\n   " F "python\n   if x:\n       MARK[_]\n   " F "\n",
         "python[if x:\n    MARK[_]\n]"},
        {"- a\n  " F "sh\n  ls \\\n    MARK\n  " F, "sh[ls \\\n  MARK\n]"},
        {"- a\n\n\t" F "sh\n\tMARK\n\t" F, "sh[ MARK\n]"},
        {F "\nls MARK\n" F, "unknown[ls MARK\n]"},
        {F "json\n{}\n" F "\n" F "markdown\nhi\n" F, ""},
        {F "yaml\n# filename: a.yaml\nb: 1\n" F, "data>a.yaml[# filename: a.yaml\nb: 1\n]"},
        {F "powershell\ndir\n" F, "powershell[dir\n]"},
        {"~~~sh\nMARK\n~~~", "sh[MARK\n]"},
        {F "sh title=x\nMARK", "sh[MARK\n]"},
        {F "{.python}\nMARK\n" F, "python[MARK\n]"},
        {"    " F "\n    a b\n", ""},
    };
    check_cases(markdown_blocks, cases, COUNT_OF(cases));
}

static void extractors_take_what_readers_do_not_see(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"Run: " F "sh\nMARK\n" F, "~sh[MARK]"},
        {"    " F "python\n    MARK\n    " F, "~python[MARK]"},
        {"<!--\n" F "sh\nMARK\n" F "\n-->", "~sh[MARK]"},
        {"~~~text\n" F "sh\nMARK\n" F "\n~~~", "~sh[MARK]"},
        {"`" F "text\n" F "sh\nMARK\n" F "\n`" F, "~sh[MARK\n]"},
        {F "text\nhi\n" F " and " F "sh\nMARK\n" F, "~sh[MARK]"},
        {F "c++\nint x;\n" F "\nMARK()\n" F "text\nhi\n" F, "?python[MARK()]"},
        {F "sh\n" F "\nMARK\n" F "text\nhi\n" F, "~sh[" F "\nMARK]"},
        {F "\nsh\nMARK\n" F, "unknown[sh\nMARK\n]~sh[MARK\n]"},
        {F "sh\na\r" F "\nMARK\n" F, "sh[a\n]?sh[a\r" F "\nMARK]"},
        {F "sh\na #" F "\nb\n" F, "sh[a #" F "\nb\n]?sh[a #]"},
        {"> " F "sh\n> MARK\n> " F, "sh[MARK\n]?sh[> MARK\n> ]"},
        {"- " F "sh\n  ls /\\\n  MARK\n  " F, "sh[ls /\\\nMARK\n]?sh[  ls /\\\n  MARK]"},
        {F "html\n<!-- a.sh -->\nls\n" F, "~data>a.sh[<!-- a.sh -->\nls\n]"},
    };
    check_cases(markdown_blocks, cases, COUNT_OF(cases));
}

static void endless_nesting_spends_the_budget(void **state)
{
    (void)state;
    Buf text = {&arena};
    for (int i = 0; i < 20000; i++)
        buf_text(&text, "- ");
    buf_text(&text, F);
    for (int i = 0; i < 20000; i++)
        buf_byte(&text, '\n');
    if (!setjmp(stopped))
        markdown_blocks(&arena, &budget, buf_str(&text));
    assert_non_null(budget.cause);
}

#define SYSTEM "__import__(\"os\").system"

static Blocks first_cell(Arena *memory, Budget *work, Str text)
{
    const MagicAlias *aliases = NULL;
    return ipython_blocks(memory, work, text, &aliases);
}

static void cells_become_python(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"x = 1\nif x:\n  !echo \"MARK\"\n",
         "python[x = 1\nif x:\n  " SYSTEM "(\"echo \\\"MARK\\\"\")\n]"},
        {"!ls {MARK[0]} $d $HOME '$e'",
         "python[" SYSTEM "(\"ls \" + str(MARK[0]) + \" \" + str(d) + \" $HOME '$e'\")]"},
        {"!find $d -exec ls {} +", "python[" SYSTEM "(\"find $d -exec ls {} +\")]"},
        {"!for f in *; do ls $f; done", "python[" SYSTEM "(\"for f in *; do ls $f; done\")]"},
        {"!a \\\n MARK", "python[" SYSTEM "(\"a   MARK\")]"},
        {"a = !ls", "python[a = __import__(\"subprocess\").getoutput(\"ls\").splitlines()]"},
        {"%pip install MARK", "python[" SYSTEM "(\"pip install MARK\")]"},
        {"rm MARK", "python[" SYSTEM "(\"rm MARK\")]"},
        {"rm = 3", "python[rm = 3]"},
        {"%timeit -n 3 f(MARK,\n 2)", "python[f(MARK,\n 2)]"},
        {"%env A=b", "python[__import__(\"os\").environ[\"A\"] = \"b\"]"},
        {"%matplotlib inline\nlen?", "python[get_ipython()\npass]"},
        {"s = '''\n!a\n'''\nt = (1\n%b)\nu = 'a=!b'",
         "python[s = '''\n!a\n'''\nt = (1\n%b)\nu = 'a=!b']"},
        {"\n%%time\n%%bash\nMARK\n", "bash[MARK\n]"},
        {"%%script /bin/sh\nMARK", "sh[MARK]"},
        {"%%writefile -a 'a b.py'\nMARK", "data>>a b.py[MARK]"},
        {"%%perl\n1", "other[1]"},
        {"%%html\n<b>", ""},
    };
    check_cases(first_cell, cases, COUNT_OF(cases));
}

static Blocks commands_in_reply(Arena *memory, Budget *work, Str text)
{
    Blocks blocks = markdown_blocks(memory, work, text);
    blocks.count = console_commands(memory, blocks.items, blocks.items);
    return blocks;
}

static void prompts_and_output_are_dropped(void **state)
{
    (void)state;
    static const Case cases[] = {
        {F "console\nWelcome\n$ ls\na b\nme@box:~$ echo \\\n> MARK\nout\n" F,
         "sh[ls\necho \\\nMARK\n]"},
        {F "bash\n$ cat <<'E'\n$ MARK\nE\nout\n" F, "bash[cat <<'E'\n$ MARK\nE\n]"},
        {F "python\n>>> if x:\n...     MARK\n1\n" F, "python[if x:\n    MARK\n]"},
        {F "bash\ncat <<E\n$ ls\nE\n" F, ""},
    };
    check_cases(commands_in_reply, cases, COUNT_OF(cases));
}

static void describe_step(Buf *out, const Step *step, Str document)
{
    static const char *const kinds[] = {"unchecked", "code",  "argv", "read",
                                        "list",      "write", "edit", "delete"};
    buf_text(out, step->kind == STEP_CODE ? language_name(step->language) : kinds[step->kind]);
    buf_format(out, "%s%.*s[", step->path.text.len ? " " : "", STR_ARG(step->path.text));
    for (size_t i = 0; i < step->argv.count; i++)
        buf_format(out, "<%.*s>", STR_ARG(step->argv.items[i]));
    if (step->kind != STEP_UNCHECKED)
        buf_add(out, step->code.text);
    buf_format(out, "]%.*s", STR_ARG(step->cwd));
    size_t at = str_find(step->code.text, STR("MARK"));
    if (at != NOT_FOUND)
        assert_ptr_equal(excerpt_locate(&step->code, at), strstr(document.ptr, "MARK"));
}

/* The input is the tool's name, a space, and its arguments. */
static void check_call(Case one)
{
    if (setjmp(stopped))
        fail();
    PolicySettings settings = {0};
    PUSH(&arena, &settings.tools, (ToolMapping){STR("mine"), STR("it"), LANG_PYTHON});
    Str document = str_of(one.input), name = str_cut(&document, ' ');
    JsonError error;
    Steps steps = {0};
    Buf out = {&arena};
    tool_steps(&arena, &settings, &(ToolCall){name, json_parse(&arena, document, &error)}, &steps);
    for (size_t i = 0; i < steps.count; i++)
        describe_step(&out, &steps.items[i], document);
    assert_string_equal(buf_str(&out).ptr, one.expected);
}

static void tool_calls_become_steps(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"Bash {\"command\":\"a\\n\\u00e9 MARK\"}", "bash[a\n\xC3\xA9 MARK]"},
        {"exec_command \"{\\\"cmd\\\":\\\"a\\\\nMARK\\\",\\\"workdir\\\":\\\"/w\\\"}\"",
         "bash[a\nMARK]/w"},
        {"shell {\"command\":[\"bash\",\"-lc\",\"MARK\"]}", "bash[MARK]"},
        {"shell {\"command\":[\"ls\",\"a b\"]}", "argv[<ls><a b>]"},
        {"shell {\"commands\":[\"a\",\"b\"]}", "bash[a]bash[b]"},
        {"bash \"{ MARK; }\"", "bash[{ MARK; }]"},
        {"bash \"{\\\"command\\\": \\\"ls\"", "unchecked[]"},
        {"bash {\"command\":3}", "unchecked[]"},
        {"python \"MARK()\"", "ipython[MARK()]"},
        {"PowerShell {\"command\":\"dir\"}", "powershell[dir]"},
        {"exec \"tools.run()\"", "javascript[tools.run()]"},
        {"mcp__box__run_command {\"command\":\"a\"}", "bash[a]"},
        {"mcp__tracker__create {\"title\":\"a\"}", ""},
        {"Monitor {}", ""},
        {"mine {\"it\":\"MARK\"}", "python[MARK]"},
        {"str_replace_editor {\"command\":\"view\",\"path\":\"a\"}", "read a[]"},
        {"Write {\"file_path\":\"a\",\"content\":\"MARK\"}", "write a[MARK]"},
        {"Write {}", "unchecked[]"},
        {"MultiEdit "
         "{\"file_path\":\"a\",\"edits\":[{\"new_string\":\"b\"},{\"new_string\":\"c\"}]}",
         "edit a[b]edit a[c]"},
        {"apply_patch \"*** Begin Patch\\n*** Add File: a\\n+b\\n+MARK\\n*** Update File: c\\n"
         "*** Move to: d\\n@@\\n e\\n-f\\n+g\\n*** Delete File: h\\n*** End Patch\"",
         "write a[b\nMARK\n]delete c[]edit d[e\ng\n]delete h[]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_call(cases[i]);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(ordinary_replies_give_each_block_once), TEST(extractors_take_what_readers_do_not_see),
        TEST(endless_nesting_spends_the_budget),     TEST(cells_become_python),
        TEST(prompts_and_output_are_dropped),        TEST(tool_calls_become_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
