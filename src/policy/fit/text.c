/* Names, arguments and hosts against patterns. */
#include <arpa/inet.h>

#include "policy/fit/fit.h"

typedef struct {
    unsigned char bytes[16];
    unsigned bits; /* 0 if it is not an address */
} Address;

typedef struct {
    Str text;
    TextMode mode;
    bool known;
    Address address;
} TextSubject;

static Address parse_address(Str text)
{
    Address address = {0};
    char terminated[INET6_ADDRSTRLEN] = "";
    if (text.len == 0 || text.len >= sizeof terminated)
        return address;
    memcpy(terminated, text.ptr, text.len);
    if (inet_pton(AF_INET, terminated, address.bytes) == 1)
        address.bits = 32;
    else if (inet_pton(AF_INET6, terminated, address.bytes) == 1)
        address.bits = 128;
    return address;
}

static bool parse_network(Str text, Address *address, int64_t *prefix)
{
    *address = parse_address(str_cut(&text, '/'));
    return address->bits && str_to_int(text, prefix) && *prefix >= 0 && *prefix <= address->bits;
}

bool is_network(Str text)
{
    Address address;
    int64_t prefix;
    return parse_network(text, &address, &prefix);
}

static bool in_network(const Address *address, Str text)
{
    Address network;
    int64_t prefix;
    if (!address->bits || !parse_network(text, &network, &prefix) || network.bits != address->bits)
        return false;
    for (int64_t bit = 0; bit < prefix; bit++) {
        if ((address->bytes[bit / 8] ^ network.bytes[bit / 8]) & (0x80 >> bit % 8))
            return false;
    }
    return true;
}

static Str lower_case(Matcher *matcher, Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != to_lower(text.ptr[i]))
            return str_lower(matcher->arena, text);
    return text;
}

static bool surely_matches(Matcher *matcher, const Pattern *pattern, const TextSubject *subject)
{
    Str text = subject->text;
    if (pattern->kind == PATTERN_REGEX)
        return matcher_search(matcher, pattern->text, text, 0, NULL);
    if (pattern->kind == PATTERN_NETWORK && subject->mode == TEXT_HOST)
        return in_network(&subject->address, pattern->text);
    if (pattern->kind == PATTERN_GLOB && subject->mode == TEXT_PART)
        return text_matches(text, str_format(matcher->arena, "*%.*s*", STR_ARG(pattern->text)));
    if (pattern->kind == PATTERN_GLOB)
        return text_matches(text, subject->mode == TEXT_HOST ? lower_case(matcher, pattern->text)
                                                             : pattern->text);
    switch (subject->mode) {
    case TEXT_WHOLE:
        break;
    case TEXT_PART:
        return str_contains(text, pattern->text);
    case TEXT_DOTTED:
        return str_starts(text, pattern->text) &&
               (text.len == pattern->text.len || text.ptr[pattern->text.len] == '.');
    case TEXT_HOST:
        return str_equal_nocase(text, pattern->text);
    }
    return str_equal(text, pattern->text);
}

static Fit fit_one_text(Matcher *matcher, const Pattern *pattern, const void *opaque)
{
    const TextSubject *subject = opaque;
    if (surely_matches(matcher, pattern, subject))
        return FIT_ALL;
    if (subject->known)
        return FIT_NONE;
    /* Only a literal or a glob over the whole text can be ruled out by the known part. */
    bool comparable = pattern->kind <= PATTERN_GLOB && subject->mode != TEXT_PART;
    if (comparable && !glob_may_match(subject->text, pattern->text, GLOB_ANY, HOLE_LOST))
        return FIT_NONE;
    return text_has(subject->text, HOLE_LOST) ? FIT_MAYBE : FIT_OPEN;
}

Fit fit_text(Matcher *matcher, const Patterns *patterns, Str text, TextMode mode)
{
    uint32_t letters = letters_in(text);
    TextSubject subject = {text, mode, letters != UINT32_MAX};
    if (mode == TEXT_HOST)
        subject.address = parse_address(text);
    return fit_with_letters(matcher, patterns, fit_one_text, &subject, letters);
}
