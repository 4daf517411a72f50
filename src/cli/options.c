/* Command lines, read by table, and the help that the same tables give. */
#include <stdlib.h>

#include "cli/cli.h"
#include "policy/yaml/document.h"

enum { HELP_COLUMN = 26 };

typedef VEC(Option) Options;

typedef struct {
    const Usage *usage;
    Options options;
    Args args;
    Str language, platform;
    bool help;
    char **next; /* what is left of argv */
} Parser;

const char *cli_suggest(Str word, const char *choices)
{
    Str nearest = nearest_word(word, choices);
    return nearest.len ? str_format(cli_arena(), "; did you mean '%.*s'?", STR_ARG(nearest)).ptr
                       : "";
}

/* "a, b or c" */
static const char *spell_choices(const char *choices)
{
    Buf out = {cli_arena()};
    for (Str rest = str_of(choices); rest.len;) {
        Str choice = str_cut(&rest, ' ');
        buf_text(&out, out.len == 0 ? "" : rest.len ? ", " : " or ");
        buf_add(&out, choice);
    }
    return buf_str(&out).ptr;
}

size_t cli_choose(const char *what, Str word, const char *choices)
{
    size_t index = 0;
    for (Str rest = str_of(choices); rest.len; index++)
        if (str_equal_nocase(str_cut(&rest, ' '), word))
            return index;
    cli_fail("unknown %s '%.*s' (use %s)%s", what, STR_ARG(word), spell_choices(choices),
             cli_suggest(word, choices));
}

static const char *full_name(const Usage *usage)
{
    return str_format(cli_arena(), "stile%s%s", *usage->name ? " " : "", usage->name).ptr;
}

static _Noreturn void misuse(const Usage *usage, Str problem)
{
    cli_fail("%.*s\nSee `%s --help`.", STR_ARG(problem), full_name(usage));
}

static void add_examples(Buf *out, const Usage *usage)
{
    buf_text(out, usage->examples ? "\nExamples:\n" : "");
    for (Str rest = str_of(usage->examples); rest.len;) {
        Str example = str_cut(&rest, '\n');
        buf_format(out, "  %.*s\n", STR_ARG(example));
    }
}

static void add_option_help(Buf *out, const Usage *usage, const Option *option)
{
    size_t start = out->len;
    if (option->letter)
        buf_format(out, "  -%c, --%s", option->letter, option->name);
    else
        buf_format(out, "      --%s", option->name);
    if (option->value)
        buf_format(out, " %s", option->value);
    int padding = HELP_COLUMN - (int)(out->len - start);
    if (padding < 2)
        buf_byte(out, '\n');
    buf_format(out, "%*s%s", padding < 2 ? HELP_COLUMN : padding, "",
               option->help ? option->help : spell_choices(usage->formats));
    buf_byte(out, '\n');
}

static _Noreturn void show_help(const Parser *parser)
{
    const Usage *usage = parser->usage;
    Buf out = {cli_arena()};
    Str about = str_trim(str_of(usage->about));
    buf_format(&out, "Usage: %s [OPTION…]%s%s\n\n%.*s\n\nOptions:\n", full_name(usage),
               usage->operands ? " " : "", usage->operands ? usage->operands : "", STR_ARG(about));
    for (size_t i = 0; i < parser->options.count; i++)
        add_option_help(&out, usage, &parser->options.items[i]);
    add_examples(&out, usage);
    cli_print(buf_str(&out));
    exit(0);
}

const Option *cli_join_options(const Option *first, size_t count, const Option *rest)
{
    Options options = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(cli_arena(), &options, first[i]);
    for (; rest && rest->name; rest++)
        PUSH(cli_arena(), &options, *rest);
    PUSH(cli_arena(), &options, (Option){0});
    return options.items;
}

static void gather_options(Parser *parser)
{
    Args *args = &parser->args;
    const struct {
        unsigned group;
        Option option;
    } common[] = {
        {WITH_INPUT,
         {"code", "CODE", "Take the code from here, not from FILE or stdin", .text = &args->code,
          .letter = 'c'}},
        {WITH_INPUT,
         {"lang", "LANG",
          "bash, sh, zsh, python, javascript, typescript, powershell, cmd or markdown",
          .text = &parser->language}},
        {WITH_POLICY,
         {"policy", "NAME|FILE", "default, sandboxed, strict or a file; turns discovery off",
          .text = &args->policy}},
        {WITH_PLACE,
         {"workspace", "DIR", "What the code may change (default: the git work tree, or here)",
          .text = &args->place.workspace}},
        {WITH_PLACE, {"cwd", "DIR", "Where the code would start", .text = &args->place.cwd}},
        {WITH_PLACE, {"home", "DIR", "What `~` stands for", .text = &args->place.home}},
        {WITH_PLACE,
         {"platform", "NAME", "linux, macos or windows: the machine that the code is for",
          .text = &parser->platform}},
        {WITH_LOG | WITH_LOG_FILE,
         {"log", "FILE", "The audit log (default: $XDG_STATE_HOME/stile/audit.jsonl)",
          .text = &args->log}},
        {WITH_LOG, {"no-log", NULL, "Log nothing", .flag = &args->no_log}},
        {WITH_LOG, {"agent", "NAME", "Who wrote the code, for the log", .text = &args->agent}},
        {WITH_LOG, {"task", "ID", "What it is part of, for the log", .text = &args->task}},
    };
    Arena *arena = cli_arena();
    for (size_t i = 0; i < COUNT_OF(common); i++)
        if (parser->usage->common & common[i].group)
            PUSH(arena, &parser->options, common[i].option);
    for (const Option *option = parser->usage->options; option && option->name; option++)
        PUSH(arena, &parser->options, *option);
    if (parser->usage->formats)
        PUSH(arena, &parser->options, (Option){"format", "FORMAT", .text = &args->format});
    PUSH(arena, &parser->options,
         (Option){"help", NULL, "Show this help", .flag = &parser->help, .letter = 'h'});
}

/* `spelling` is `--name` or `-x`. */
static const Option *find_option(const Parser *parser, Str spelling)
{
    bool is_long = str_starts(spelling, STR("--"));
    for (size_t i = 0; i < parser->options.count; i++) {
        const Option *option = &parser->options.items[i];
        if (is_long ? str_is(str_skip(spelling, 2), option->name)
                    : spelling.len == 2 && spelling.ptr[1] == option->letter)
            return option;
    }
    Buf names = {cli_arena()};
    for (size_t i = 0; i < parser->options.count; i++)
        buf_format(&names, "%s--%s", i ? " " : "", parser->options.items[i].name);
    misuse(parser->usage, str_format(cli_arena(), "unknown option '%.*s'%s", STR_ARG(spelling),
                                     cli_suggest(spelling, buf_str(&names).ptr)));
}

static void take_option(Parser *parser, Str argument)
{
    if (argument.ptr[1] != '-' && is_digit(str_at(argument, 2))) /* -j4 */
        argument = str_format(cli_arena(), "%.2s=%s", argument.ptr, argument.ptr + 2);
    size_t equals = str_find_byte(argument, '=');
    Str spelling = str_slice(argument, 0, equals);
    const Option *option = find_option(parser, spelling);
    const char *problem = NULL;
    if (option->flag) {
        *option->flag = true;
        problem = equals == NOT_FOUND ? NULL : "takes no value";
    } else {
        Str value = equals != NOT_FOUND ? str_skip(argument, equals + 1)
                    : *parser->next     ? str_of(*parser->next++)
                                        : (Str){0};
        bool is_code = option->text == &parser->args.code;
        if (is_code ? !value.ptr : !value.len)
            problem = "needs a value";
        else if (is_code && parser->args.code.ptr) /* or the first would go unjudged */
            problem = "can be given only once";
        else if (option->list)
            PUSH(cli_arena(), option->list, value);
        else
            *option->text = value;
    }
    if (problem)
        misuse(parser->usage, str_format(cli_arena(), "%.*s %s", STR_ARG(spelling), problem));
}

static void settle_choices(Parser *parser)
{
    Args *args = &parser->args;
    Str formats = str_of(parser->usage->formats);
    size_t chosen = args->format.len ? cli_choose("format", args->format, formats.ptr) : 0;
    for (size_t i = 0; formats.len && i <= chosen; i++)
        args->format = str_copy(cli_arena(), str_cut(&formats, ' '));

    if (parser->platform.ptr)
        args->place.platform =
            (Platform)(PLATFORM_LINUX + cli_choose("platform", parser->platform, PLATFORM_NAMES));
    args->language = language_from_name(parser->language);
    if (parser->language.len && args->language == LANG_UNKNOWN)
        cli_choose("language", parser->language, language_names(cli_arena(), language_is_analysed));
}

Args cli_parse(const Usage *usage, int argc, char **argv)
{
    Parser parser = {usage, .next = argv + (argc > 0)};
    gather_options(&parser);
    StrVec *operands = &parser.args.operands;
    for (bool options_ended = false; *parser.next;) {
        Str argument = str_of(*parser.next++);
        if (options_ended || argument.len < 2 || argument.ptr[0] != '-')
            PUSH(cli_arena(), operands, argument);
        else if (str_is(argument, "--"))
            options_ended = true;
        else
            take_option(&parser, argument);
        if (parser.help)
            show_help(&parser);
    }
    if (operands->count < usage->min_operands)
        misuse(usage, str_format(cli_arena(), "missing %s", usage->operands));
    if (operands->count > usage->max_operands)
        misuse(usage, str_format(cli_arena(), "unexpected argument '%s'",
                                 operands->items[usage->max_operands].ptr));
    settle_choices(&parser);
    return parser.args;
}

static Str subcommand_help(const Usage *usage, const Subcommand *subcommands)
{
    Buf out = {cli_arena()};
    Str about = str_trim(str_of(usage->about));
    buf_format(&out, "Usage: %s COMMAND [OPTION…]\n\n%.*s\n\nCommands:\n", full_name(usage),
               STR_ARG(about));
    for (const Subcommand *command = subcommands; command->name; command++)
        buf_format(&out, "  %-10s %s\n", command->name, command->help);
    add_examples(&out, usage);
    buf_format(&out, "\n`%s COMMAND --help` says more.\n", full_name(usage));
    return buf_str(&out);
}

int cli_dispatch(const Usage *usage, const Subcommand *subcommands, int argc, char **argv)
{
    if (argc < 2) {
        Str help = str_trim(subcommand_help(usage, subcommands));
        cli_fail("a command is needed\n\n%.*s", STR_ARG(help));
    }
    Str word = str_of(argv[1]);
    for (const Subcommand *command = subcommands; command->name; command++)
        if (str_is(word, command->name))
            return command->run(argc - 1, argv + 1);

    if (str_is(word, "help") && argc > 2) {
        static char help_option[] = "--help";
        memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = help_option;
        return cli_dispatch(usage, subcommands, argc, argv);
    }
    if (str_among(word, "--help -h help")) {
        cli_print(subcommand_help(usage, subcommands));
        return 0;
    }
    Buf names = {cli_arena()};
    for (const Subcommand *command = subcommands; command->name; command++)
        buf_format(&names, "%s%s", names.len ? " " : "", command->name);
    misuse(usage, str_format(cli_arena(), "unknown command '%s'%s", word.ptr,
                             cli_suggest(word, buf_str(&names).ptr)));
}
