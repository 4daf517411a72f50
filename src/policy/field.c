/* The names under which rules know the fields of effects. */
#include "policy/tables.h"

#define HAS(kind) KIND_BIT(EFFECT_##kind)
#define FILES (HAS(READ) | HAS(WRITE) | HAS(DELETE) | HAS(CHMOD))
#define EVERY (KIND_BIT(EFFECT_KINDS) - 1)

static const struct {
    const char *name;
    Facet field;
    unsigned kinds;
} keys[] = {
    {"program", FACET_NAME, HAS(EXEC)},
    {"language", FACET_NAME, HAS(EVAL)},
    {"name", FACET_NAME,
     HAS(EXEC) | HAS(IMPORT) | HAS(CALL) | HAS(SETENV) | HAS(ACTION) | HAS(GAP)},
    {"args", FACET_ARGS, HAS(EXEC) | HAS(CALL)},
    {"keywords", FACET_KEYWORDS, HAS(CALL)},
    {"with", FACET_KEYWORDS, HAS(ACTION)},
    {"path", FACET_PATH, FILES | HAS(CONNECT)},
    {"host", FACET_HOST, EVERY},
    {"port", FACET_PORT, HAS(CONNECT) | HAS(LISTEN)},
    {"command", FACET_TEXT, HAS(EXEC)},
    {"url", FACET_TEXT, HAS(CONNECT)},
    {"code", FACET_TEXT, HAS(EVAL)},
    {"value", FACET_TEXT, HAS(SETENV)},
    {"target", FACET_TEXT, HAS(ACTION)},
    {"cause", FACET_TEXT, HAS(GAP)},
    {"recursive", FACET_RECURSIVE, FILES},
    {"unsaved", FACET_UNSAVED, HAS(WRITE) | HAS(DELETE) | HAS(ACTION)},
    {"work", FACET_WORK, HAS(WRITE) | HAS(DELETE) | HAS(ACTION)},
    {"new", FACET_NEW, HAS(WRITE) | HAS(DELETE) | HAS(CHMOD)},
    {"listing", FACET_LISTING, HAS(READ)},
    {"resolved", FACET_RESOLVED, HAS(EXEC) | HAS(EVAL) | FILES | HAS(CONNECT)},
    {"via", FACET_VIA, EVERY},
    {"from", FACET_FROM, EVERY},
    {"privileged", FACET_PRIVILEGED, EVERY},
    {"remote", FACET_REMOTE, EVERY},
    {"taint", FACET_TAINT, EVERY},
};

bool field_from_name(Str name, Facet *field, unsigned *kinds)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (str_is(name, keys[i].name)) {
            *field = keys[i].field;
            *kinds = keys[i].kinds;
            return true;
        }
    }
    return false;
}

const char *field_name(Facet field, EffectKind kind)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].field == field && (keys[i].kinds & KIND_BIT(kind)))
            return keys[i].name;
    }
    return NULL;
}

Str field_names(Arena *arena, unsigned kinds)
{
    Buf names = {arena};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].kinds & kinds)
            buf_format(&names, "%s%s", names.len ? " " : "", keys[i].name);
    }
    return buf_str(&names);
}
