#include "commands/sed/sed.h"

#include "commands/commands.h"
#include "model/posix_regex.h"

static bool take_address(Str *rest, SedAddress *address)
{
    bool is_closed = true;
    str_take_any(rest, " \t");
    address->is_pattern = str_take(rest, STR("\\")) || str_at(*rest, 0) == '/';
    if (address->is_pattern) {
        is_closed = posix_take_delimited(rest, true, &address->text);
        *rest = str_skip(*rest, 1);
        address->any_case = text_has(str_take_any(rest, "IM"), 'I');
    } else {
        address->text = str_take_any(rest, "0123456789$~+\xF9\xFA\xFB\xFC\xFD\xFE"); /* or holes */
    }
    str_take_any(rest, " \t");
    return is_closed;
}

static bool take_operands(Str *rest, SedCommand *command)
{
    char letter = command->letter;
    if (letter == 's' || letter == 'y') {
        if (!posix_take_delimited(rest, letter == 's', &command->pattern) ||
            !posix_take_delimited(rest, false, &command->replacement))
            return false;
        *rest = str_skip(*rest, 1);
        command->flags = str_take_any(rest, "0123456789gpiImMe");
        str_take_any(rest, " \t");
        if (str_take(rest, STR("w")))
            command->argument = str_trim(str_cut(rest, '\n'));
    } else if (text_has(STR("aic"), letter)) {
        /* Text goes to the end of the line, unless a backslash hides that. */
        while (str_take_until(rest, "\\\n"), str_take(rest, STR("\\")))
            *rest = str_skip(*rest, 1);
    } else if (text_has(STR("#erRwW"), letter)) {
        command->argument = str_trim(str_cut(rest, '\n'));
    } else if (text_has(STR(":btTlLqQv"), letter)) {
        str_take_until(rest, ";\n");
    } else {
        return text_has(STR("{}=dDFgGhHnNpPxz"), letter);
    }
    return true;
}

bool sed_take_command(Str *script, SedCommand *command)
{
    *command = (SedCommand){0};
    str_take_any(script, " \t\r\n;");
    if (!script->len)
        return false;
    bool valid = take_address(script, &command->from) &&
                 (!str_take(script, STR(",")) || take_address(script, &command->to));
    command->negated = str_take_any(script, "! \t").len;
    command->letter = str_at(*script, 0);
    *script = str_skip(*script, 1);
    if (!take_operands(script, command) || !valid)
        command->letter = 0;
    return true;
}

/* Each command that reaches beyond the text, in one spelling: `r FILE`, `w FILE`, `e COMMAND`, or
 * `e` for running the text itself. */
static void list_commands(ModelFrame *frame, const Value *one, const void *unused, Values *row)
{
    (void)unused;
    Arena *arena = frame->arena;
    SedCommand command;
    for (Str script = alt_of(one).text; sed_take_command(&script, &command);) {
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

Values sed_commands(ModelFrame *frame, Values scripts)
{
    Values apart = {0}; /* because the model may offer a file name as a script too */
    for (size_t i = 0; i < scripts.count; i++) {
        /* `-e 'a\' -e text` */
        bool is_text = i && str_ends(value_summary(frame->arena, scripts.items[i - 1]), STR("\\"));
        PUSH(frame->arena, &apart,
             is_text
                 ? value_concat(frame->arena, value_text(frame->arena, STR("a ")), scripts.items[i])
                 : scripts.items[i]);
    }
    return values_each_text(frame, apart, list_commands, NULL);
}
