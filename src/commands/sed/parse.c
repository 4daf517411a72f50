/* GNU sed's grammar, which takes in POSIX's. A hole may stand for a line number, or be part of a
 * pattern or of text. */
#include "commands/sed/sed.h"
#include "value/edit.h"

static Str take_while(Str *rest, bool (*test)(char))
{
    size_t end = 0;
    while (end < rest->len && test(rest->ptr[end]))
        end++;
    Str taken = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end);
    return taken;
}

static bool is_positional(char c)
{
    return is_digit(c) || is_hole(c) || c == '$' || c == '~' || c == '+';
}

static bool is_flag(char c)
{
    return is_digit(c) || (c && text_has(STR("gpiImMe"), c));
}

static bool is_in_label(char c)
{
    return c != ';' && c != '\n';
}

static void skip(Str *rest, const char *characters)
{
    *rest = text_strip(*rest, str_of(characters), SIDE_LEFT);
}

/* Takes the text up to an unescaped `delimiter`, and that too. In a pattern, brackets hide one. */
static bool take_delimited(Str *rest, char delimiter, bool is_pattern, Str *text)
{
    for (size_t i = 0; i < rest->len; i++) {
        char c = rest->ptr[i];
        if (c == delimiter) {
            *text = str_slice(*rest, 0, i);
            *rest = str_skip(*rest, i + 1);
            return true;
        }
        i += c == '\\';
        if (c == '[' && is_pattern) {
            i += 1 + (str_at(*rest, i + 1) == '^');
            for (i++; i < rest->len && rest->ptr[i] != ']';)
                i++;
        }
    }
    *rest = (Str){0};
    return false;
}

static bool take_address(Str *rest, SedAddress *address)
{
    skip(rest, " \t");
    if (!str_take(rest, STR("\\")) && str_at(*rest, 0) != '/') {
        address->text = take_while(rest, is_positional);
        return true;
    }
    char delimiter = str_at(*rest, 0);
    *rest = str_skip(*rest, 1);
    address->is_pattern = true;
    bool closed = take_delimited(rest, delimiter, true, &address->text);
    address->any_case = str_starts(*rest, STR("I")) || str_starts(*rest, STR("MI"));
    skip(rest, "IM");
    return closed;
}

/* To the end of the line, unless a backslash hides that. */
static Str take_text(Str *rest)
{
    size_t end = 0;
    while (end < rest->len && rest->ptr[end] != '\n')
        end += 1 + (rest->ptr[end] == '\\');
    Str text = str_slice(*rest, 0, end);
    *rest = str_skip(*rest, end);
    return text;
}

static bool take_operands(Str *rest, SedCommand *command)
{
    char letter = command->letter, delimiter = str_at(*rest, 0);
    if (letter == 's' || letter == 'y') {
        *rest = str_skip(*rest, 1);
        if (!take_delimited(rest, delimiter, letter == 's', &command->pattern) ||
            !take_delimited(rest, delimiter, false, &command->replacement))
            return false;
        command->flags = take_while(rest, is_flag);
        skip(rest, " \t");
        if (str_take(rest, STR("w")))
            command->argument = str_trim(str_cut(rest, '\n'));
    } else if (text_has(STR("aic"), letter)) {
        command->argument = take_text(rest);
    } else if (text_has(STR("#erRwW"), letter)) {
        command->argument = str_trim(str_cut(rest, '\n'));
    } else if (text_has(STR(":btTlLqQv"), letter)) {
        command->argument = str_trim(take_while(rest, is_in_label));
    } else {
        return text_has(STR("{}=dDFgGhHnNpPxz"), letter);
    }
    return true;
}

SedScript sed_parse(Arena *arena, Str text)
{
    SedScript script = {0};
    while (skip(&text, " \t\r\n;"), text.len) {
        SedCommand command = {0};
        bool valid = take_address(&text, &command.from);
        skip(&text, " \t");
        if (str_take(&text, STR(",")))
            valid &= take_address(&text, &command.to);
        skip(&text, " \t");
        command.negated = str_at(text, 0) == '!';
        skip(&text, "! \t");
        command.letter = str_at(text, 0);
        text = str_skip(text, 1);
        if (!take_operands(&text, &command) || !valid)
            command.letter = 0;
        PUSH(arena, &script, command);
    }
    return script;
}

/* Each command that reaches beyond the text, in one spelling: `r FILE`, `w FILE`, `e COMMAND`, or
 * `e` for running the text itself. */
static void list_commands(ModelFrame *frame, const Value *one, const void *unused, Values *row)
{
    (void)unused;
    Arena *arena = frame->arena;
    SedScript script = sed_parse(arena, alt_of(one).text);
    for (size_t i = 0; i < script.count; i++) {
        SedCommand command = script.items[i];
        char letter = command.letter == 's' ? 'w' : to_lower(command.letter);
        if (command.letter == 's' ? text_has(command.flags, 'e')
                                  : letter == 'e' && !command.argument.len)
            PUSH(arena, row, value_text_like(arena, one, STR("e")));
        if (command.argument.len && text_has(STR("erw"), letter)) {
            Str text = str_concat(arena, (Str){(char[]){letter, ' '}, 2}, command.argument);
            PUSH(arena, row, value_text_like(arena, one, text));
        }
    }
}

Values sed_read(ModelFrame *frame, Grammar grammar, Values scripts, Values arguments)
{
    (void)grammar, (void)arguments;
    Values commands = {0};
    /* Apart, because the model may offer a file name as a script too. */
    for (size_t i = 0; i < scripts.count; i++) {
        const Value *script = scripts.items[i];
        Str before = i ? value_summary(frame->arena, scripts.items[i - 1]) : (Str){0};
        if (str_ends(before, STR("\\"))) /* `-e 'a\' -e text` */
            script = value_concat(frame->arena, value_text(frame->arena, STR("a ")), script);
        values_overlay(
            frame->arena, &commands, commands.count,
            values_each_text(frame, values_one(frame->arena, script), list_commands, NULL));
    }
    return commands;
}
