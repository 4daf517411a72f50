/* stile scan */
#include "scan/scan.h"

#include <stdio.h>

#include "cli/cli.h"
#include "os/process.h"
#include "scan/baseline.h"
#include "scan/render.h"

enum { STATUS_FINDINGS = 1, BAR_WIDTH = 30, REDRAW_MILLISECONDS = 100 };

typedef struct {
    uint64_t next_redraw;
    bool drawn;
} ProgressBar;

static void draw_progress(void *context, uint64_t done, uint64_t total)
{
    ProgressBar *bar = context;
    uint64_t now = clock_steady();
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

static ScanOptions choose_options(const Args *args, Str new_baseline)
{
    ScanOptions options = {
        .policy = cli_load_policy(args),
        .place = args->place,
        .excludes = cli_options(args, "exclude"),
        .only_transcripts = cli_flag(args, "only-transcripts"),
        .threads = cli_count(args, "jobs"),
        .listed = cli_count(args, "max-findings"),
    };
    if (new_baseline.len) {
        options.listed = SIZE_MAX;
        PUSH(cli_arena(), &options.excludes, path_name(new_baseline));
    }
    Str error = scan_prepare(cli_arena(), &options,
                             new_baseline.len ? (Str){0} : cli_option(args, "baseline"));
    if (error.len)
        cli_fail("%.*s", STR_ARG(error));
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

int cli_scan(const Args *args)
{
    process_ignore_broken_pipes();
    Str level = cli_option(args, "fail-on"), new_baseline = cli_option(args, "write-baseline");
    Action threshold =
        level.len ? (Action)cli_choose("level", level, "deny ask warn never") : ACTION_ASK;
    Scan *scan = scan_with_progress(choose_options(args, new_baseline), args->operands);
    if ((scan->summary.files || !scan->errors.count) && !new_baseline.len)
        print_report(scan, args->format);
    for (size_t i = 0; i < scan->errors.count; i++)
        cli_warn("error: %.*s", STR_ARG(scan->errors.items[i]));
    int status = scan->errors.count ? STATUS_ERROR : 0;
    if (status == 0 && new_baseline.len)
        save_baseline(scan, new_baseline);
    else if (status == 0 && threshold != ACTION_OFF && scan->worst <= threshold)
        status = STATUS_FINDINGS;
    scan_free(scan);
    return status;
}
