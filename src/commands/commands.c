#include "commands/commands.h"

Values commands_read(ModelFrame *frame, Grammar grammar, Values input, Values arguments)
{
    Arena *arena = frame->arena;
    switch (grammar) {
    case GRAMMAR_ECHO:
        return values_one(arena, format_echo(arena, input));
    case GRAMMAR_PRINTF:
        return values_one(arena, format_printf(frame, input, true));
    case GRAMMAR_TR:
        return values_one(arena, tr_output(frame, values_text(arena, input, STR("")), arguments));
    case GRAMMAR_SED_COMMANDS:
        return sed_commands(frame, input);
    case GRAMMAR_AWK:
        return values_one(arena, awk_output(frame, input, arguments));
    case GRAMMAR_SQL:
        return values_each_text(frame, input, sql_statements, NULL);
    case GRAMMAR_PATCH:
        return patch_files(frame, input, values_any(arena, arguments));
    case GRAMMAR_LOOKUP:
        return values_each(frame, input, lookup_values, values_any(arena, arguments));
    case GRAMMAR_CMD_LINE:
        return values_one(arena, command_line_of_cmd(frame, input));
    case GRAMMAR_WINDOWS_WORDS:
        input = values_one(arena, values_text(arena, input, STR(" ")));
        return values_each_text(frame, input, command_line_words, NULL);
    case GRAMMAR_FIND:
        find_bind(frame);
        return (Values){0};
    default:
        return values_one(
            arena, lines_output(frame, grammar, values_text(arena, input, STR("")), arguments));
    }
}
