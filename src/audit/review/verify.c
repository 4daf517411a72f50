#include "audit/review/verify.h"

#include <inttypes.h>

static Str fault(Verifier *verifier, Str description)
{
    verifier->faults++;
    return description;
}

static Str check_link(Arena *arena, Verifier *verifier, const Seal *seal)
{
    uint64_t last = verifier->last.sequence, next = seal->sequence;
    if (next == last + 1 && strcmp(seal->previous.hex, verifier->last.hash.hex) == 0)
        return (Str){0};
    const char *cause = next == last + 1   ? "but not on its hash: one of them was rewritten"
                        : next <= last     ? "so records were moved, repeated or started anew"
                        : next == last + 2 ? "so one was removed or moved"
                                           : "so those between were removed or moved";
    return fault(verifier, str_format(arena, "record %" PRIu64 " follows record %" PRIu64 ", %s",
                                      next, last, cause));
}

static void note_record(Verifier *verifier, const LogLine *line)
{
    if (verifier->records++ == 0) {
        verifier->first = line->seal;
        json_to_int(json_get(line->json, "file"), &verifier->first_file);
    }
    verifier->last = line->seal;
    int64_t oldest;
    if (json_to_int(json_get(line->json, "oldest_file"), &oldest) && oldest > verifier->oldest_file)
        verifier->oldest_file = oldest;
}

Str verify_line(Arena *arena, Verifier *verifier, const LogLine *line)
{
    verifier->torn += line->kind == LINE_TORN;
    if (line->kind == LINE_TORN || line->kind == LINE_BLANK)
        return (Str){0};
    if (!line->sealed) {
        verifier->unlinked = true;
        return fault(verifier, line->kind == LINE_FOREIGN
                                   ? STR("this line is not a record")
                                   : STR("this record has no seal: it was edited or added"));
    }

    const Seal *seal = &line->seal;
    bool intact = chain_is_intact(line->text, seal);
    Str problem = {0};
    if (!intact)
        problem =
            fault(verifier, str_format(arena, "record %" PRIu64 " was edited", seal->sequence));
    else if (verifier->records && !verifier->unlinked)
        problem = check_link(arena, verifier, seal);
    if (intact && str_equal_nocase(verifier->head, str_of(seal->hash.hex))) {
        verifier->head_found = true;
        verifier->head_sequence = seal->sequence;
    }
    verifier->unlinked = !intact;
    note_record(verifier, line);
    return problem;
}

Str verify_start(Arena *arena, Verifier *verifier)
{
    const Seal *first = &verifier->first;
    Str previous = str_of(first->previous.hex);
    if (!verifier->records)
        return (Str){0};
    if (verifier->after.len)
        return str_equal_nocase(previous, verifier->after)
                   ? (Str){0}
                   : fault(verifier, STR("the first record does not follow the given hash"));

    bool is_whole = first->sequence == 1 && str_is(previous, chain_start().hash.hex);
    bool is_pruned = verifier->first_file > 0 && verifier->first_file <= verifier->oldest_file;
    if (is_whole || is_pruned)
        return (Str){0};
    return fault(verifier, str_format(arena,
                                      "the records before %" PRIu64 " are missing (if they are "
                                      "kept elsewhere, give their head with --from)",
                                      first->sequence));
}

Str verify_head(Arena *arena, Verifier *verifier)
{
    /* The head of an empty log, or of the files that went before, is what the first follows. */
    Seal start = chain_start();
    Str before = str_of(verifier->records ? verifier->first.previous.hex : start.hash.hex);
    if (!verifier->head.len || verifier->head_found)
        return (Str){0};
    if (str_equal_nocase(verifier->head, before)) {
        verifier->head_sequence = verifier->records ? verifier->first.sequence - 1 : 0;
        verifier->head_found = true;
        return (Str){0};
    }
    return fault(verifier,
                 str_format(arena, "no record has the saved head: the log was cut short%s",
                            verifier->first.sequence > 1
                                ? " or rewritten, or that record's file is no longer kept"
                                : " or rewritten"));
}
