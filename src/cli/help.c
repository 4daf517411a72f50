#include "cli/help.h"

#include "base/assets.h"

Str help_page(const char *command)
{
    Str name = str_of(command);
    const HelpPage *page = asset_help;
    while (page->name.len && !str_equal(page->name, name))
        page++;
    return page->text;
}

const char *help_subcommands(const char *command)
{
    Buf names = {cli_arena()};
    for (const HelpPage *page = asset_help; page->name.len; page++) {
        Str word = page->name;
        if (str_take(&word, str_of(command)) && str_take(&word, STR(" ")) && !text_has(word, ' '))
            buf_format(&names, "%s%s", names.len ? " " : "", word.ptr);
    }
    return buf_str(&names).ptr;
}

void help_misuse(const char *command, const char *problem)
{
    cli_fail("%s\nSee `%s --help`.", problem, command);
}
