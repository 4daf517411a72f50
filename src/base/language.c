#include "base/language.h"

#define FACTS(constant, facts, ...) {LANGUAGE_COLUMN facts},
static const LanguageFacts languages[] = {LANGUAGE_TABLE(FACTS)};

const LanguageFacts *language_facts(Language language)
{
    return &languages[language];
}

bool language_is_analysed(Language language)
{
    return language != LANG_UNKNOWN && language != LANG_OTHER;
}

bool language_heads_family(Language language)
{
    return language != LANG_UNKNOWN && language_family(language) == language;
}

bool language_may_be(Language language, Str text)
{
    Str marks = str_of(languages[language_family(language)].marks);
    for (Str rest = marks; rest.len;)
        if (str_contains(text, str_cut(&rest, '\n')))
            return true;
    return !marks.len;
}

const char *language_names(Arena *arena, bool (*test)(Language))
{
    Buf names = {arena};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (test((Language)i))
            buf_format(&names, "%s%s", names.len ? " " : "", languages[i].name);
    return buf_str(&names).ptr;
}

static bool is_listed(Str word, const char *words)
{
    return words && word.len && str_among(word, words);
}

Language language_from_name(Str name)
{
    char lower[32];
    if (name.len > sizeof lower)
        return LANG_UNKNOWN;
    for (size_t i = 0; i < name.len; i++)
        lower[i] = to_lower(name.ptr[i]);
    Str word = {lower, name.len}, program = word;
    for (size_t i = 1; i < COUNT_OF(languages); i++)
        if (str_is(word, languages[i].name))
            return (Language)i;
    /* python3.12, python3.13t */
    for (size_t i = word.len; i-- > 0;)
        if (is_digit(lower[i]))
            program.len = i;
    for (size_t i = 1; i < COUNT_OF(languages); i++)
        if (is_listed(word, languages[i].tags) || is_listed(word, languages[i].extensions) ||
            is_listed(program, languages[i].programs))
            return (Language)i;
    return LANG_UNKNOWN;
}

Language language_from_shebang(Str text)
{
    if (!str_take(&text, STR("#!")))
        return LANG_UNKNOWN;
    for (Str line = str_trim(str_cut(&text, '\n')); line.len; line = str_trim(line)) {
        size_t end = 0;
        while (end < line.len && !is_space(line.ptr[end]))
            end++;
        Str word = str_slice(line, 0, end);
        line = str_skip(line, end);
        Str name = str_skip(word, str_find_last_byte(word, '/') + 1);
        if (word.ptr[0] == '-' || str_contains(word, STR("=")) ||
            str_among(name, "env busybox npx"))
            continue;
        Language language = language_from_name(name);
        return language == LANG_UNKNOWN || language == LANG_MARKDOWN ? LANG_OTHER : language;
    }
    return LANG_UNKNOWN;
}

Str language_extension(Language language)
{
    Str extensions = str_of(languages[language].extensions);
    return str_cut(&extensions, ' ');
}
