#include "cli/help.h"

#include "base/assets.h"
#include "value/edit.h"

#define HEADING "\n== "

static void add_section(Buf *out, Str name)
{
    Str heading = str_format(out->arena, HEADING "%.*s\n", STR_ARG(name));
    Str rest = str_skip(str_skip(asset_help, str_find(asset_help, heading)), heading.len);
    rest = text_strip(str_slice(rest, 0, str_find(rest, STR(HEADING))), STR("\n"), SIDE_RIGHT);
    while (rest.len) {
        Str line = str_cut(&rest, '\n');
        if (str_at(line, 0) == '@') {
            add_section(out, line);
        } else {
            buf_add(out, line);
            buf_byte(out, '\n');
        }
    }
}

Str help_page(const char *command)
{
    Buf page = {cli_arena()};
    add_section(&page, str_of(command));
    return buf_str(&page);
}

const char *help_subcommands(const char *command)
{
    Buf names = {cli_arena()};
    Str heading = str_format(names.arena, "== %s ", command);
    for (Str rest = asset_help; rest.len;) {
        Str line = str_cut(&rest, '\n');
        if (str_take(&line, heading) && !text_has(line, ' '))
            buf_format(&names, "%s%.*s", names.len ? " " : "", STR_ARG(line));
    }
    return buf_str(&names).ptr;
}

void help_misuse(const char *command, const char *problem)
{
    cli_fail("%s\nSee `%s --help`.", problem, command);
}
