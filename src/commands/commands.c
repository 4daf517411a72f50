#include "commands/commands.h"

Values commands_read(ModelFrame *frame, Grammar grammar, Values input, Values arguments)
{
    static GrammarReader *const readers[] = {
        [GRAMMAR_ECHO] = format_read,
        [GRAMMAR_PRINTF] = format_read,
        [GRAMMAR_TR] = lines_read,
        [GRAMMAR_FIELDS] = lines_read,
        [GRAMMAR_CHARACTERS] = lines_read,
        [GRAMMAR_HEAD] = lines_read,
        [GRAMMAR_TAIL] = lines_read,
        [GRAMMAR_GREP] = lines_read,
        [GRAMMAR_SED] = lines_read,
        [GRAMMAR_SED_COMMANDS] = sed_read,
        [GRAMMAR_AWK] = awk_read,
        [GRAMMAR_SQL] = sql_read,
        [GRAMMAR_PATCH] = patch_read,
        [GRAMMAR_LOOKUP] = lookup_read,
        [GRAMMAR_FIND] = find_read,
        [GRAMMAR_CMD_LINE] = command_line_read,
        [GRAMMAR_WINDOWS_WORDS] = command_line_read,
    };
    return readers[grammar](frame, grammar, input, arguments);
}
