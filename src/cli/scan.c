/* stile scan */
#include "scan/scan.h"

#include <stdio.h>

#include "cli/cli.h"
#include "os/file.h"
#include "os/process.h"
#include "scan/baseline.h"
#include "scan/render.h"

enum { STATUS_FINDINGS = 1, BAR_WIDTH = 30, REDRAW_MILLISECONDS = 100 };

typedef struct {
    Str fail_on, baseline, new_baseline, jobs, max_findings;
    StrVec excludes;
    bool only_transcripts;
} Flags;

typedef struct {
    int64_t next_redraw;
    bool drawn;
} ProgressBar;

static void draw_progress(void *context, uint64_t done, uint64_t total)
{
    ProgressBar *bar = context;
    int64_t now = clock_steady();
    if (now < bar->next_redraw)
        return;
    *bar = (ProgressBar){now + REDRAW_MILLISECONDS, true};
    if (total == 0 || done > total) {
        fprintf(stderr, "\r%.1f MB\x1b[K", (double)done / 1e6);
        return;
    }
    char cells[BAR_WIDTH];
    for (size_t i = 0; i < BAR_WIDTH; i++)
        cells[i] = i < done * BAR_WIDTH / total ? '#' : '.';
    fprintf(stderr, "\r[%.*s] %.1f of %.1f MB\x1b[K", BAR_WIDTH, cells, (double)done / 1e6,
            (double)total / 1e6);
}

/* 0 if the option was not given. */
static size_t count_option(const char *name, Str value)
{
    int64_t count = 0;
    if (value.len && (!str_to_int(value, &count) || count < 1))
        cli_fail("--%s takes a number from 1 up, not '%.*s'", name, STR_ARG(value));
    return (size_t)count;
}

/* Only what the user gave: the rest comes from the transcripts, not from this machine. */
static Place given_place(const Args *args)
{
    Place given = args->place, whole = cli_place(args);
    return (Place){given.workspace.len ? whole.workspace : (Str){0},
                   given.cwd.len ? whole.cwd : (Str){0}, given.home.len ? whole.home : (Str){0},
                   .platform = given.platform};
}

static ScanOptions choose_options(const Args *args, const Flags *flags)
{
    Place here = {0};
    place_discover(cli_arena(), &here);
    ScanOptions options = {
        .policy = cli_load_policy(args),
        .place = given_place(args),
        .excludes = flags->excludes,
        .only_transcripts = flags->only_transcripts,
        .root = here.workspace,
        .threads = count_option("jobs", flags->jobs),
        .listed = count_option("max-findings", flags->max_findings),
    };
    if (flags->new_baseline.len) {
        options.listed = SIZE_MAX;
    } else if (flags->baseline.len) {
        Str error = baseline_read(cli_arena(), flags->baseline, &options.baseline);
        if (error.len)
            cli_fail("%.*s", STR_ARG(error));
    }
    return options;
}

static Scan *scan_with_progress(ScanOptions options, StrVec paths)
{
    ProgressBar bar = {clock_steady() + REDRAW_MILLISECONDS};
    if (file_is_terminal(STANDARD_ERROR)) {
        options.progress = draw_progress;
        options.context = &bar;
    }
    Scan *scan = scan_paths(&options, paths);
    if (bar.drawn)
        fputs("\r\x1b[K", stderr);
    if (!scan)
        cli_fail("out of memory");
    return scan;
}

static void print_report(const Scan *scan, Str format)
{
    Buf out = {cli_arena()};
    if (str_is(format, "json"))
        scan_render_json(&out, scan);
    else if (str_is(format, "sarif"))
        scan_render_sarif(&out, scan);
    else if (str_is(format, "github"))
        scan_render_github(&out, scan);
    else if (str_is(format, "html"))
        scan_render_html(&out, scan);
    else
        scan_render_text(&out, scan, cli_style(STANDARD_OUTPUT));
    cli_print(buf_str(&out));
}

static void save_baseline(const Scan *scan, Str path)
{
    Buf out = {cli_arena()};
    baseline_write(&out, scan);
    int error = file_replace(path.ptr, buf_str(&out), 0644);
    if (error)
        cli_fail("cannot write %s: %s", path.ptr, strerror(error));
    cli_warn("wrote %zu finding%s to %s", scan->finding_count, scan->finding_count == 1 ? "" : "s",
             path.ptr);
}

static Args parse(Flags *flags, int argc, char **argv)
{
    const Option options[] = {
        {"fail-on", "LEVEL", "the mildest finding that fails: deny, ask (default), warn or never",
         .text = &flags->fail_on},
        {"exclude", "GLOB", "pass over matching files and folders; may be repeated",
         .list = &flags->excludes},
        {"only-transcripts", NULL, "pass over data sets: JSON with no conversation or tool call",
         .flag = &flags->only_transcripts},
        {"baseline", "FILE", "leave out the findings that this file lists",
         .text = &flags->baseline},
        {"write-baseline", "FILE", "list today's findings in this file, and succeed",
         .text = &flags->new_baseline},
        {"max-findings", "N", "list only the N most severe (default 10000); all are counted",
         .text = &flags->max_findings},
        {"jobs", "N", "how many threads (default: one for each core)", .text = &flags->jobs,
         .letter = 'j'},
        {0},
    };
    const Usage usage = {
        .name = "scan",
        .operands = "PATH...",
        .about =
            "Lints agents' transcripts, notebooks, Markdown and scripts, and runs none of it.\n"
            "A PATH is a file, a folder, or - for standard input. What cannot be analysed is\n"
            "reported as unchecked, which counts as ask.\n\n"
            "Exits with 0 if clean, 1 on findings at or above --fail-on, and 2 on an error.",
        .examples = "stile scan ~/.claude/projects\n"
                    "stile scan runs/ --format html > report.html\n"
                    "stile scan runs/ --write-baseline stile-baseline.json\n"
                    "stile scan runs/ --baseline stile-baseline.json --format sarif > stile.sarif",
        .options = options,
        .common = WITH_POLICY | WITH_PLACE,
        .formats = "text json sarif github html",
        .min_operands = 1,
        .max_operands = SIZE_MAX,
    };
    return cli_parse(&usage, argc, argv);
}

int cli_scan(int argc, char **argv)
{
    process_ignore_broken_pipes();
    Flags flags = {.fail_on = STR("ask")};
    Args args = parse(&flags, argc, argv);
    Action threshold = (Action)cli_choose("level", flags.fail_on, "deny ask warn never");
    /* A baseline that lies among the transcripts is not one of them. */
    Str baseline = flags.new_baseline.len ? flags.new_baseline : flags.baseline;
    if (baseline.len)
        PUSH(cli_arena(), &flags.excludes, path_name(baseline));

    Scan *scan = scan_with_progress(choose_options(&args, &flags), args.operands);
    if ((scan->summary.files || !scan->errors.count) && !flags.new_baseline.len)
        print_report(scan, args.format);
    for (size_t i = 0; i < scan->errors.count; i++)
        cli_warn("error: %.*s", STR_ARG(scan->errors.items[i]));
    int status = scan->errors.count ? STATUS_ERROR : 0;
    if (status == 0 && flags.new_baseline.len)
        save_baseline(scan, flags.new_baseline);
    else if (status == 0 && threshold != ACTION_OFF && scan->worst <= threshold)
        status = STATUS_FINDINGS;
    scan_free(scan);
    return status;
}
