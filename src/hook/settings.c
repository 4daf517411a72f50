#include "hook/settings.h"

#include "base/unicode.h"
#include "hook/program.h"
#include "hook/splice.h"
#include "hook/words.h"
#include "value/path.h"

/* One of stile's entries, and what holds it. In ungrouped settings the group is the entry itself.
 */
typedef struct {
    const Json *group, *entry;
    StrVec words;
} Entry;

static const char *command_key(const Agent *agent)
{
    return agent->command_key ? agent->command_key : "command";
}

/* A command is ours if it is plainly `stile hook …`, so that a wrapper of the user's is left be. */
static StrVec words_if_ours(Arena *arena, const Settings *settings, const Json *entry)
{
    Str command = json_string(arena, json_get(entry, command_key(settings->agent)));
    StrVec words = plain_words(arena, command);
    bool ours = words.count >= 2 && str_is(words.items[1], "hook") &&
                (str_is(path_name(words.items[0]), "stile") ||
                 str_equal(words.items[0], settings->words.items[0]));
    return ours ? words : (StrVec){0};
}

static const Json *first_item(const Json *json)
{
    return json_has_kind(json, JSON_ARRAY) ? json->first : NULL;
}

static Entry find_entry(Arena *arena, const Settings *settings, const Json *event)
{
    bool grouped = !settings->agent->ungrouped;
    for (const Json *group = first_item(event); group; group = group->next) {
        const Json *entry = grouped ? first_item(json_get(group, "hooks")) : group;
        for (; entry; entry = grouped ? entry->next : NULL) {
            StrVec words = words_if_ours(arena, settings, entry);
            if (words.count)
                return (Entry){group, entry, words};
        }
    }
    return (Entry){0};
}

static const Json *all_events(const Settings *settings, const JsonFile *file)
{
    return settings->agent->bare ? file->root : json_get(file->root, "hooks");
}

static const Json *event_list(const Settings *settings, const JsonFile *file,
                              const HookEvent *event)
{
    return json_get(all_events(settings, file), event->name);
}

static Str problem_at(const JsonFile *file, size_t offset, Str cause)
{
    Position position = position_at(&(PositionCursor){file->text}, offset);
    return str_format(file->arena, "%u:%u: %.*s", position.line, position.column, STR_ARG(cause));
}

static Str check_kind(const JsonFile *file, const Json *json, JsonKind kind, const char *what)
{
    if (!json || json->kind == kind)
        return (Str){0};
    return problem_at(file, (size_t)(json->raw.ptr - file->plain.ptr),
                      str_format(file->arena, "%s should be %s", what,
                                 kind == JSON_ARRAY ? "an array" : "an object"));
}

/* Returns why the settings cannot be edited, or nothing. */
static Str open_settings(Arena *arena, const Settings *settings, JsonFile *file)
{
    Str text = settings->text, decoded = encoding_to_utf8(arena, text);
    if (encoding_detect(text) != ENCODING_UTF8_BOM)
        text = decoded;
    *file = splice_open(arena, str_trim(decoded).len ? text : STR("{}\n"));
    if (!file->root)
        return problem_at(file, file->error.offset,
                          str_format(arena, "invalid JSON: %s", file->error.cause));
    Str problem = check_kind(file, file->root, JSON_OBJECT, "the settings");
    if (!problem.len)
        problem = check_kind(file, json_get(file->root, "hooks"), JSON_OBJECT, "hooks");
    for (const HookEvent *event = settings->agent->events; event->name && !problem.len; event++)
        problem = check_kind(file, event_list(settings, file, event), JSON_ARRAY, event->name);
    return problem;
}

/* Removes one entry, with whatever was there only to hold it. False if there is none. */
static bool remove_entry(const Settings *settings, JsonFile *file)
{
    const Json *hooks = all_events(settings, file);
    for (const Json *event = hooks ? hooks->first : NULL; event; event = event->next) {
        Entry found = find_entry(file->arena, settings, event);
        if (!found.entry)
            continue;
        const Json *siblings = json_get(found.group, "hooks");
        if (found.group != found.entry && siblings->first->next)
            splice_remove(file, siblings, found.entry);
        else if (event->first->next)
            splice_remove(file, event, found.group);
        else if (hooks->first->next || hooks == file->root)
            splice_remove(file, hooks, event);
        else
            splice_remove(file, file->root, hooks);
        return true;
    }
    return false;
}

static bool remove_entries(const Settings *settings, JsonFile *file)
{
    bool removed = false;
    while (remove_entry(settings, file))
        removed = true;
    return removed;
}

static Str new_entry(Arena *arena, const Settings *settings, const HookEvent *event)
{
    const Agent *agent = settings->agent;
    bool grouped = !agent->ungrouped;
    Buf out = {arena};
    json_open(&out, '{');
    json_optional_field(&out, "matcher", str_of(event->matcher));
    if (grouped) {
        json_key(&out, "hooks");
        buf_text(&out, "[{");
    }
    json_string_field(&out, command_key(agent), plain_command(arena, settings->words));
    json_put_raw(&out, str_skip(str_of(agent->entry), 1));
    buf_text(&out, grouped ? "]}" : "");
    return buf_str(&out);
}

static void add_entries(const Settings *settings, JsonFile *file)
{
    if (settings->agent->versioned && !json_get(file->root, "version"))
        splice_append(file, file->root, "version", STR("1"));
    if (!all_events(settings, file))
        splice_append(file, file->root, "hooks", STR("{}"));
    for (const HookEvent *event = settings->agent->events; event->name; event++) {
        if (!event_list(settings, file, event))
            splice_append(file, all_events(settings, file), event->name, STR("[]"));
        splice_append(file, event_list(settings, file, event), NULL,
                      new_entry(file->arena, settings, event));
    }
}

static bool matches_all_it_should(Arena *arena, const Json *group, const HookEvent *event)
{
    Str matcher = json_string(arena, json_get(group, "matcher"));
    return !matcher.len || str_among(matcher, "* .*") || str_is(matcher, event->matcher);
}

static Installation inspect_entries(const Settings *settings, const JsonFile *file)
{
    Arena *arena = file->arena;
    Installation found = {0};
    for (const HookEvent *event = settings->agent->events; event->name; event++) {
        Entry entry = find_entry(arena, settings, event_list(settings, file, event));
        if (!found.words.count)
            found.words = entry.words;
        if (!entry.entry)
            found.problem = str_format(arena, "%s does not run it", event->name);
        else if (!matches_all_it_should(arena, entry.group, event))
            found.problem = str_format(arena, "the matcher of %s leaves tools out", event->name);
        else if (!str_equal(plain_command(arena, entry.words), plain_command(arena, found.words)))
            found.problem = str_format(arena, "%s runs another command", event->name);
    }
    return found.words.count ? found : (Installation){0};
}

Installation settings_inspect(Arena *arena, const Settings *settings)
{
    if (settings->agent->program) {
        StrVec words = program_words(arena, settings->agent, settings->text);
        bool changed =
            words.count && !str_equal(program_text(arena, settings->agent, words), settings->text);
        return (Installation){words, str_of(changed ? "the file is edited or out of date" : NULL)};
    }
    JsonFile file;
    Str problem = open_settings(arena, settings, &file);
    if (problem.len)
        return (Installation){.problem = problem};
    Installation found = inspect_entries(settings, &file);
    const Json *enabled = json_get(json_get(file.root, "hooksConfig"), "enabled");
    bool disabled =
        json_is_true(json_get(file.root, "disableAllHooks")) || (enabled && !json_is_true(enabled));
    if (found.words.count && disabled)
        found.problem = STR("these settings turn all hooks off");
    return found;
}

static SettingsEdit replace_program(Arena *arena, const Settings *settings, Str text)
{
    if (settings->text.len && program_words(arena, settings->agent, settings->text).count == 0)
        return (SettingsEdit){.problem = STR("1:1: stile did not write this file")};
    return (SettingsEdit){text};
}

SettingsEdit settings_install(Arena *arena, const Settings *settings)
{
    if (settings->agent->program)
        return replace_program(arena, settings,
                               program_text(arena, settings->agent, settings->words));
    JsonFile file;
    Str problem = open_settings(arena, settings, &file);
    if (problem.len)
        return (SettingsEdit){.problem = problem};
    Installation found = inspect_entries(settings, &file);
    if (!found.problem.len &&
        str_equal(plain_command(arena, found.words), plain_command(arena, settings->words)))
        return (SettingsEdit){settings->text};
    remove_entries(settings, &file);
    add_entries(settings, &file);
    return (SettingsEdit){file.text};
}

SettingsEdit settings_uninstall(Arena *arena, const Settings *settings)
{
    if (settings->agent->program)
        return replace_program(arena, settings, (Str){0});
    JsonFile file;
    Str problem = open_settings(arena, settings, &file);
    if (problem.len || !remove_entries(settings, &file))
        return (SettingsEdit){settings->text, problem};
    bool emptied = settings->agent->bare
                       ? !file.root->first && str_equal(file.text, file.plain)
                       : settings->agent->own_file && !json_get(file.root, "hooks");
    return (SettingsEdit){emptied ? (Str){0} : file.text};
}
