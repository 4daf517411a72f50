/* The files that a patch names: unified and context diffs, with git's extended headers. */
#include "commands/commands.h"
#include "value/codec.h"

typedef struct {
    ModelFrame *frame;
    int64_t strip; /* how many leading folders go; -1 for all */
    Values names;
} PatchReader;

static void add_name(PatchReader *reader, Str name, int64_t strip)
{
    Arena *arena = reader->frame->arena;
    if (str_take(&name, STR("\"")))
        name = codec_unescape(arena, str_slice(name, 0, str_find_last_byte(name, '"')), ESCAPES_C);
    else
        name = str_trim(str_cut(&name, '\t'));
    if (str_is(name, "/dev/null"))
        return;
    for (; strip && text_has(name, '/'); strip--)
        str_cut(&name, '/');
    for (size_t i = reader->names.count; i-- > 0 && i + 4 > reader->names.count;)
        if (str_equal(alt_of(reader->names.items[i]).text, name))
            return;
    if (name.len)
        PUSH(arena, &reader->names, value_text(arena, name));
}

static void read_text(PatchReader *reader, Str rest)
{
    size_t before = reader->names.count;
    bool is_cut = text_has(rest, HOLE_LOST), is_open = text_has_open_hole(rest);
    budget_spend_bytes(reader->frame->analysis->budget, rest.len);
    for (Str previous = {0}, line; rest.len; previous = line) {
        line = str_cut(&rest, '\n');
        Str name = line;
        /* Either half alone could be a line of the files themselves. */
        if ((str_starts(previous, STR("--- ")) && str_starts(line, STR("+++ "))) ||
            (str_starts(previous, STR("*** ")) && str_starts(line, STR("--- ")))) {
            add_name(reader, str_skip(previous, 4), reader->strip);
            add_name(reader, str_skip(line, 4), reader->strip);
        } else if (str_take(&name, STR("diff --git "))) {
            /* A change of mode, or to a binary file, has only this line, with one name twice. */
            name = str_trim(name);
            if (str_equal(path_name(str_slice(name, 0, name.len / 2)), path_name(name)))
                add_name(reader, str_skip(name, name.len / 2 + 1), reader->strip);
        } else if (str_take(&name, STR("rename from ")) || str_take(&name, STR("rename to ")) ||
                   str_take(&name, STR("copy to "))) {
            add_name(reader, name, reader->strip > 0 ? reader->strip - 1 : 0);
        }
    }
    if (is_cut || (is_open && reader->names.count == before))
        add_name(reader, STR("."), 0);
}

Values patch_files(ModelFrame *frame, Values patches, const Value *strip)
{
    PatchReader reader = {frame, -1};
    if (strip)
        value_known_number(strip, &reader.strip);
    for (size_t i = 0; i < patches.count; i++)
        FOR_ALTS (alt, value_as_text(frame->arena, patches.items[i]))
            read_text(&reader, alt->text);
    return reader.names;
}
