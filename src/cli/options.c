/* Command lines, read by what their help pages say, so that the two cannot differ. */
#include <stdlib.h>

#include "cli/help.h"
#include "policy/yaml/document.h"
#include "value/edit.h"

enum { SHORT_COLUMN = 2, LONG_COLUMN = 6 };

/* From a line such as `  -c, --code CODE    Take the code from here`. */
typedef struct {
    Str short_form, long_form;
    Str rest; /* of the line: any value's name and, after two spaces, the help */
} Option;

typedef struct {
    const char *command;
    Str page;
    Args args;
    char **next; /* what is left of argv */
} Parser;

const char *cli_suggest(Str word, const char *choices)
{
    Str nearest = nearest_word(word, choices);
    return nearest.len ? cli_text("; did you mean '%.*s'?", STR_ARG(nearest)) : "";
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

/* Takes the next one from a page's lines. Its `long_form` is empty at the end. */
static Option next_option(Str *lines)
{
    while (lines->len) {
        Str line = str_cut(lines, '\n'), rest = str_skip(line, LONG_COLUMN);
        if (str_at(line, 0) == ' ' && str_starts(rest, STR("--"))) {
            Str long_form = str_cut(&rest, ' ');
            return (Option){str_slice(line, SHORT_COLUMN, SHORT_COLUMN + 2), long_form, rest};
        }
    }
    return (Option){0};
}

/* Its `long_form` is empty if the command has none that is spelt so. */
static Option find_option(Str page, Str spelling)
{
    Option option;
    do
        option = next_option(&page);
    while (option.long_form.len && !str_equal(spelling, option.long_form) &&
           !str_equal(spelling, option.short_form));
    return option;
}

static _Noreturn void refuse_option(const Parser *parser, Str spelling)
{
    Buf names = {cli_arena()};
    Str lines = parser->page;
    for (Option option; (option = next_option(&lines)).long_form.len;)
        buf_format(&names, "%s%.*s", names.len ? " " : "", STR_ARG(option.long_form));
    help_misuse(parser->command, cli_text("unknown option '%.*s'%s", STR_ARG(spelling),
                                          cli_suggest(spelling, buf_str(&names).ptr)));
}

static void take_option(Parser *parser, Str argument)
{
    if (argument.ptr[1] != '-' && is_digit(str_at(argument, 2))) /* -j4 */
        argument = str_format(cli_arena(), "%.2s=%s", argument.ptr, argument.ptr + 2);
    Str value = argument, spelling = str_cut(&value, '=');
    bool is_attached = spelling.len < argument.len;
    Option option = find_option(parser->page, spelling);
    if (!option.long_form.len)
        refuse_option(parser, spelling);
    bool takes_value = is_alpha(str_at(option.rest, 0));
    if (takes_value && !is_attached)
        value = *parser->next ? str_of(*parser->next++) : (Str){0};

    Str name = str_skip(option.long_form, 2);
    bool is_code = str_is(name, "code");
    const char *problem = NULL;
    if (!takes_value)
        problem = is_attached ? "takes no value" : NULL;
    else if (is_code ? !value.ptr : !value.len)
        problem = "needs a value";
    else if (is_code && cli_flag(&parser->args, "code")) /* or the first would go unjudged */
        problem = "can be given only once";
    if (problem)
        help_misuse(parser->command, cli_text("%.*s %s", STR_ARG(spelling), problem));
    if (str_is(name, "help")) {
        cli_print(parser->page);
        exit(0);
    }
    PUSH(cli_arena(), &parser->args.options, (GivenOption){name, value});
}

static void count_operands(const Parser *parser)
{
    StrVec given = parser->args.operands;
    Str usage = str_slice(parser->page, 0, str_find_byte(parser->page, '\n'));
    Str wanted = str_trim(str_skip(usage, str_find_byte(usage, ']') + 1)); /* after [OPTION…] */
    if (wanted.len && wanted.ptr[0] != '[' && !given.count)
        help_misuse(parser->command, cli_text("missing %.*s", STR_ARG(wanted)));
    size_t most = wanted.len > 0;
    if (given.count <= most || str_contains(wanted, STR("…")) || str_contains(wanted, STR("...")))
        return;
    const char *subcommands = help_subcommands(parser->command);
    if (*subcommands) {
        cli_choose("command", given.items[0], subcommands);
        cli_fail("options come after `%s %s`", parser->command, given.items[0].ptr);
    }
    help_misuse(parser->command, cli_text("unexpected argument '%s'", given.items[most].ptr));
}

/* The option's help lists the choices, as "a, b or c". */
static Str choose_format(Str page, Str given)
{
    Arena *arena = cli_arena();
    Str rest = find_option(page, STR("--format")).rest;
    str_cut(&rest, ' ');
    Str choices = text_replace(arena, str_trim(rest), STR(" or "), STR(" "), 1);
    choices = str_copy(arena, text_replace(arena, choices, STR(","), (Str){0}, UNLIMITED));
    return text_words(arena, choices, UNLIMITED).items[cli_choose("format", given, choices.ptr)];
}

static void settle_common(Parser *parser)
{
    Args *args = &parser->args;
    args->code = cli_option(args, "code");
    args->policy = cli_option(args, "policy");
    args->place =
        (Place){cli_option(args, "workspace"), cli_option(args, "cwd"), cli_option(args, "home")};
    args->log = cli_option(args, "log");
    args->no_log = cli_flag(args, "no-log");
    args->agent = cli_option(args, "agent");
    args->task = cli_option(args, "task");
    Str format = cli_option(args, "format");
    args->format = format.len ? choose_format(parser->page, format) : format;
    args->json = str_is(args->format, "json");
    Str platform = cli_option(args, "platform");
    if (platform.len)
        args->place.platform =
            (Platform)(PLATFORM_LINUX + cli_choose("platform", platform, PLATFORM_NAMES));
}

Args cli_parse(const char *command, char **argv)
{
    Parser parser = {command, help_page(command), .next = argv};
    for (bool options_ended = false; *parser.next;) {
        Str argument = str_of(*parser.next++);
        if (options_ended || argument.len < 2 || argument.ptr[0] != '-') {
            PUSH(cli_arena(), &parser.args.operands, argument);
        } else if (str_is(argument, "--")) {
            options_ended = true;
            parser.args.after_dashes = !parser.args.operands.count;
        } else {
            take_option(&parser, argument);
        }
    }
    count_operands(&parser);
    settle_common(&parser);
    return parser.args;
}

StrVec cli_options(const Args *args, const char *name)
{
    StrVec values = {0};
    for (size_t i = 0; i < args->options.count; i++)
        if (str_is(args->options.items[i].name, name))
            PUSH(cli_arena(), &values, args->options.items[i].value);
    return values;
}

bool cli_flag(const Args *args, const char *name)
{
    return cli_options(args, name).count > 0;
}

Str cli_option(const Args *args, const char *name)
{
    StrVec values = cli_options(args, name);
    return values.count ? values.items[values.count - 1] : (Str){0};
}

size_t cli_count(const Args *args, const char *name)
{
    Str value = cli_option(args, name);
    int64_t count = 0;
    if (value.len && (!str_to_int(value, &count) || count < 1))
        cli_fail("--%s takes a number from 1 up, not '%s'", name, value.ptr);
    return (size_t)count;
}

Language cli_language(const Args *args)
{
    Str name = cli_option(args, "lang");
    Language language = language_from_name(name);
    if (name.len && language == LANG_UNKNOWN)
        cli_choose("language", name, language_names(cli_arena(), language_is_analysed));
    return language;
}
