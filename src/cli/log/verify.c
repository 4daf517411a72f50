/* `stile log verify`. */
#include <errno.h>
#include <inttypes.h>

#include "audit/review/verify.h"
#include "base/limits.h"
#include "cli/log/log.h"

typedef struct {
    Str file;
    size_t line; /* 0 for the log as a whole */
    bool torn;
    Str message;
} Problem;

typedef struct {
    LogInput input;
    Verifier verifier;
    VEC(Problem) problems;
    size_t torn_listed;
} Verification;

/* Faults and torn records are limited apart, so that neither can crowd out the other. */
static void note(Verification *run, size_t line, bool torn, Str message)
{
    size_t listed = torn ? run->torn_listed : run->problems.count - run->torn_listed;
    if (!message.len || (line && listed >= LIMIT_SHOWN_LOG_PROBLEMS))
        return;
    run->torn_listed += torn;
    Arena *arena = cli_arena();
    PUSH(arena, &run->problems,
         (Problem){str_copy(arena, str_of(run->input.walk.name)), line, torn,
                   str_copy(arena, message)});
}

static void verify(Verification *run)
{
    LogInput *input = &run->input;
    while (log_next_line(input)) {
        size_t number = input->walk.lines.number;
        note(run, number, false, verify_line(&input->scratch, &run->verifier, &input->line));
        if (input->line.kind == LINE_TORN)
            note(run, number, true, STR("a torn record, as a crash leaves; no other is affected"));
    }
    note(run, 0, false, verify_start(cli_arena(), &run->verifier));
    note(run, 0, false, verify_head(cli_arena(), &run->verifier));
}

static Digest head_of(const Verifier *verifier)
{
    return verifier->records ? verifier->last.hash : chain_start().hash;
}

static void add_text(Buf *out, const Verification *run)
{
    const Verifier *verifier = &run->verifier;
    for (size_t i = 0; i < run->problems.count; i++) {
        const Problem *problem = &run->problems.items[i];
        escape_line(out, problem->file);
        if (problem->line)
            buf_format(out, ":%zu", problem->line);
        buf_format(out, ": %s\n", problem->message.ptr);
    }
    const Style *style = cli_style(STANDARD_OUTPUT);
    style_add(out, style, verifier->faults ? style->red : style->green,
              verifier->faults ? STR("altered") : STR("intact"));
    buf_format(out, ": %" PRIu64 " record%s", verifier->records, verifier->records == 1 ? "" : "s");
    if (verifier->first.sequence > 1)
        buf_format(out, ", from number %" PRIu64, verifier->first.sequence);
    if (verifier->torn)
        buf_format(out, ", %" PRIu64 " torn", verifier->torn);
    if (verifier->faults)
        buf_format(out, ", %" PRIu64 " fault%s", verifier->faults,
                   verifier->faults == 1 ? "" : "s");
    if (verifier->head_found)
        buf_format(out, "; the saved head is record %" PRIu64, verifier->head_sequence);
    buf_format(out, "\nhead: %s\n", head_of(verifier).hex);
}

static void add_json(Buf *out, const Verification *run)
{
    const Verifier *verifier = &run->verifier;
    json_open(out, '{');
    json_int_field(out, "schema", AUDIT_SCHEMA);
    json_bool_field(out, "intact", verifier->faults == 0);
    json_int_field(out, "records", (int64_t)verifier->records);
    json_int_field(out, "torn", (int64_t)verifier->torn);
    json_int_field(out, "faults", (int64_t)verifier->faults);
    json_string_field(out, "head", str_of(head_of(verifier).hex));
    json_key(out, "problems");
    json_open(out, '[');
    for (size_t i = 0; i < run->problems.count; i++) {
        const Problem *problem = &run->problems.items[i];
        json_open(out, '{');
        json_string_field(out, "kind", problem->torn ? STR("torn") : STR("fault"));
        json_string_field(out, "path", problem->file);
        if (problem->line)
            json_int_field(out, "line", (int64_t)problem->line);
        json_string_field(out, "message", problem->message);
        json_close(out, '}');
    }
    buf_text(out, "]}\n");
}

static void check_hash(const char *option, Str hash)
{
    size_t digits = 0;
    while (digit_value(str_at(hash, digits)) < 16)
        digits++;
    if (hash.len && (digits != hash.len || digits != sizeof(Digest) - 1))
        cli_fail("--%s takes the 64 hexadecimal digits that `stile log verify` printed, not '%s'",
                 option, hash.ptr);
}

int log_verify_command(int argc, char **argv)
{
    Verification run = {0};
    Verifier *verifier = &run.verifier;
    Str path = {0};
    const Option options[] = {
        LOG_OPTION(&path),
        {"head", "HASH", "A head saved earlier, which must still be in the chain",
         .text = &verifier->head},
        {"from", "HASH", "The head of older files that are kept elsewhere",
         .text = &verifier->after},
        {0},
    };
    const Usage usage = {
        .name = "log verify",
        .operands = "[FILE]",
        .about = "Checks the log's hash chain and prints its head. Exits with 1 if a record was\n"
                 "edited, removed or reordered. The chain has no key, so only a head that you\n"
                 "saved elsewhere shows that the log was cut short or rewritten.",
        .examples = "stile log verify\nstile log verify --head \"$(cat saved-head)\"",
        .options = options,
        .formats = "text json",
        .max_operands = 1,
    };
    Args args = cli_parse(&usage, argc, argv);
    check_hash("head", verifier->head);
    check_hash("from", verifier->after);
    log_open(&run.input, &args, path);
    if (run.input.walk.error == ENOENT && verifier->head.len)
        run.input.walk.error = 0; /* there was a log, so it has been removed */
    verify(&run);

    Buf out = {cli_arena()};
    (str_is(args.format, "json") ? add_json : add_text)(&out, &run);
    cli_print(buf_str(&out));
    return verifier->faults > 0;
}
