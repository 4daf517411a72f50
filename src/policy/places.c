/* What a policy knows of a platform's places: their other spellings, and the variables that name
 * them. Both are lists of `NAME=value`. */
#include "policy/tables.h"

/* The value of the first entry for `platform` whose name the text is, or lies below. `*text` is
 * left as what follows that name. */
static bool take_named(const Policy *policy, Str list_name, Platform platform, Str *text,
                       Str *value)
{
    const List *list = policy_list(policy, list_name);
    for (size_t i = 0; list && i < list->patterns.count; i++) {
        const Pattern *entry = &list->patterns.items[i];
        if (entry->platform && entry->platform != platform)
            continue;
        *value = entry->text;
        Str name = str_cut(value, '=');
        if (path_within_any_case(*text, name)) {
            *text = str_skip(*text, name.len);
            return true;
        }
    }
    return false;
}

Str policy_respell(const Policy *policy, Arena *arena, const Place *place, Str path)
{
    enum { MOST_NAMES = 4 }; /* one after another, as in /System/Volumes/Data/private/tmp */
    Platform platform = platform_of_path(place->platform, path);
    if (platform == PLATFORM_LINUX)
        return path;
    Str usual;
    for (int i = 0;
         i < MOST_NAMES && take_named(policy, STR("same-places"), platform, &path, &usual); i++)
        path = path_normalise(arena, str_concat(arena, usual, path));
    const Str own[] = {place->home, place->tmpdir, place->workspace};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (path_within_any_case(path, own[i]) && !path_within(path, own[i]))
            path = str_concat(arena, own[i], str_skip(path, own[i].len));
    return path;
}

Str policy_known_variable(const Policy *policy, Arena *arena, const Place *place, Platform platform,
                          Str name)
{
    Str value, user = path_name(place->home);
    if (!take_named(policy, STR("known-variables"), platform, &name, &value) || name.len)
        return (Str){0};
    Str home = place_home(arena, place, platform);
    if (str_take(&value, STR("~")))
        return str_concat(arena, path_spelt(arena, platform, home), value);
    if (str_ends(value, STR("$user")))
        return str_concat(arena, str_slice(value, 0, value.len - STR("$user").len), user);
    return value;
}
