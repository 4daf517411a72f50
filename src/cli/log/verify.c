/* `stile log verify`. */
#include <errno.h>
#include <inttypes.h>

#include "audit/review/verify.h"
#include "cli/log/log.h"

typedef struct {
    LogInput input;
    Verifier verifier;
    bool json;
    Buf problems;
    size_t faults_listed, torn_listed;
} Verification;

/* `line` is 0 for the log as a whole. Faults and torn records are limited apart, so that neither
 * can crowd out the other. */
static void note(Verification *run, size_t line, bool torn, Str message)
{
    size_t *listed = torn ? &run->torn_listed : &run->faults_listed;
    if (!message.len || (line && *listed >= LIMIT_SHOWN_LOG_PROBLEMS))
        return;
    ++*listed;
    Buf *out = &run->problems;
    if (run->json) {
        json_format(out, "{'kind':%s,'path':%s", torn ? "torn" : "fault", run->input.walk.name);
        json_count_field(out, "line", line);
        json_format(out, "'message':%.*s}", STR_ARG(message));
    } else {
        escape_line(out, str_of(run->input.walk.name));
        buf_format(out, "%s: %.*s\n", line ? cli_text(":%zu", line) : "", STR_ARG(message));
    }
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

static void add_text(Buf *out, const Verifier *verifier, Str problems)
{
    buf_add(out, problems);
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

static void add_json(Buf *out, const Verifier *verifier, Str problems)
{
    json_format(out, "{'schema':%d", AUDIT_SCHEMA);
    json_bool_field(out, "intact", verifier->faults == 0);
    json_format(out, "'records':%zu,'torn':%zu,'faults':%zu,'head':%s,'problems':[",
                (size_t)verifier->records, (size_t)verifier->torn, (size_t)verifier->faults,
                head_of(verifier).hex);
    buf_format(out, "%.*s]}\n", STR_ARG(problems));
}

static Str hash_option(const Args *args, const char *option)
{
    Str hash = cli_option(args, option);
    size_t digits = 0;
    while (digit_value(str_at(hash, digits)) < 16)
        digits++;
    if (hash.len && (digits != hash.len || digits != sizeof(Digest) - 1))
        cli_fail("--%s takes the 64 hexadecimal digits that `stile log verify` printed, not '%s'",
                 option, hash.ptr);
    return hash;
}

int cli_log_verify(const Args *args)
{
    Verification run = {
        .verifier = {.head = hash_option(args, "head"), .after = hash_option(args, "from")},
        args->json,
        {cli_arena()}};
    const Verifier *verifier = &run.verifier;
    log_open(&run.input, args);
    if (run.input.walk.error == ENOENT && verifier->head.len)
        run.input.walk.error = 0; /* there was a log, so it has been removed */
    verify(&run);

    Buf out = {cli_arena()};
    (args->json ? add_json : add_text)(&out, verifier, buf_str(&run.problems));
    cli_print(buf_str(&out));
    return verifier->faults > 0;
}
