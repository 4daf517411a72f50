/* Spreading the work over threads. Each takes the largest file that is left. One that finds its
 * file to hold a conversation on each line shares it, and threads that have run out of files join
 * in. */
#include "scan/scan.h"

#include <stdlib.h>

#include "base/limits.h"
#include "os/file.h"
#include "os/process.h"
#include "scan/files/read.h"
#include "scan/files/walk.h"

enum { MOST_THREADS = 256, STACK_BYTES = 8 * MIB };

typedef struct OpenFile {
    pthread_mutex_t lock; /* for `input` and `reported` */
    Input input;
    uint64_t reported; /* how much of it the progress includes */
    ScanFile *file;
    size_t helpers;
    struct OpenFile *next;
} OpenFile;

/* Files that one thread reads, in order. */
typedef struct {
    ScanFile *first, *last;
    uint64_t size;
} FileRun;

typedef struct {
    const ScanOptions *options;
    FindingCollector collector;
    const Str *buffer; /* stands in for the one file */

    pthread_mutex_t lock; /* for what follows */
    pthread_cond_t changed;
    VEC(FileRun) runs; /* those that are left, the largest last */
    size_t busy;
    OpenFile *shared;
    uint64_t done, total;
    bool out_of_memory;
} Pool;

typedef struct {
    Pool *pool;
    Linter linter;
    Chunk chunk;
} Worker;

static void show_progress(Pool *pool, OpenFile *stream)
{
    if (!pool->options->progress)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->done += stream->input.bytes.consumed - stream->reported;
    stream->reported = stream->input.bytes.consumed;
    pool->options->progress(pool->options->context, pool->done, pool->total);
    pthread_mutex_unlock(&pool->lock);
}

static bool next_lines(Worker *worker, OpenFile *stream)
{
    pthread_mutex_lock(&stream->lock);
    bool more = input_next_lines(&stream->input, &worker->chunk);
    show_progress(worker->pool, stream);
    pthread_mutex_unlock(&stream->lock);
    return more;
}

/* No chunk knows of another, so it does not matter which thread takes which. */
static void read_shared(Worker *worker, OpenFile *stream)
{
    worker->linter.file = stream->file;
    worker->linter.holding = false;
    while (next_lines(worker, stream)) {
        Reading reading = {&worker->linter, FOUND_DOCUMENT};
        linter_reset(&worker->linter);
        worker->linter.conversation = worker->chunk.ordinal;
        read_lines(&reading, &worker->chunk);
    }
    linter_reset(&worker->linter);
    worker->linter.conversation = 0;
}

/* The caller holds the pool's lock. */
static void withdraw(Pool *pool, const OpenFile *stream)
{
    for (OpenFile **link = &pool->shared; *link; link = &(*link)->next)
        if (*link == stream) {
            *link = stream->next;
            return;
        }
}

static void share(Worker *worker, OpenFile *stream)
{
    Pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    stream->next = pool->shared;
    pool->shared = stream;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);

    read_shared(worker, stream);

    pthread_mutex_lock(&pool->lock);
    withdraw(pool, stream);
    while (stream->helpers)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void read_stream(Worker *worker, OpenFile *stream)
{
    Linter *linter = &worker->linter;
    Reading reading = {linter};
    linter->holding = linter->options->only_transcripts;
    linter->held_line = 0;
    Input *input = &stream->input;
    Chunk *chunk = &worker->chunk;
    if (is_json_lines(stream->file->path, input_peek(input))) {
        while ((reading.found != FOUND_DOCUMENT || linter->holding) && next_lines(worker, stream))
            read_lines(&reading, chunk);
        if (reading.found == FOUND_DOCUMENT && !linter->holding)
            share(worker, stream);
    } else if (input_read_all(input, chunk)) {
        read_whole(&reading, (Str){chunk->len ? chunk->data : "", chunk->len});
    } else {
        read_problem(&reading, 1, "this is larger than the limit of 128 MiB; JSON Lines has none");
    }
    show_progress(worker->pool, stream);
    stream->file->error = input->bytes.error;
    if (*input->bytes.problem)
        read_problem(&reading, input->ahead.line + 1, input->bytes.problem);
    if (!input->bytes.error)
        stream->file->skipped = read_finish(&reading);
}

static void read_file(Worker *worker, ScanFile *file)
{
    const Str *buffer = worker->pool->buffer;
    int fd = buffer ? -1 : STANDARD_INPUT;
    if (!file->error && !buffer && !file->is_stdin)
        file->error = file_open(file->path.ptr, OPEN_STREAM, &fd);
    if (file->error)
        return;
    Unpacker bytes = {fd, buffer ? *buffer : (Str){0}, str_ends(file->path, STR(".eval"))};
    OpenFile stream = {PTHREAD_MUTEX_INITIALIZER, {bytes}, .file = file};
    worker->linter.file = file;
    read_stream(worker, &stream);
    input_close(&stream.input);
    pthread_mutex_destroy(&stream.lock);
    if (!buffer && !file->is_stdin)
        file_close(fd);
}

/* OpenHands keeps a conversation as a folder with a file for each event. */
static bool continues(const ScanFile *file, const ScanFile *next)
{
    return str_starts(path_name(file->path), STR("event-")) &&
           str_starts(path_name(next->path), STR("event-")) &&
           str_equal(path_parent(file->path), path_parent(next->path));
}

static int by_size(const void *left, const void *right)
{
    const FileRun *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size ? -1 : 1) : a->first < b->first ? 1 : -1;
}

/* A large file that was begun last would leave the other threads idle. */
static void plan_runs(Pool *pool, Scan *scan)
{
    for (size_t i = 0; i < scan->files.count; i++) {
        ScanFile *file = &scan->files.items[i];
        if (i == 0 || !continues(file - 1, file))
            PUSH(&scan->arena, &pool->runs, (FileRun){file});
        pool->runs.items[pool->runs.count - 1].last = file;
        pool->runs.items[pool->runs.count - 1].size += file->size;
        pool->total += file->size;
    }
    if (pool->runs.count)
        qsort(pool->runs.items, pool->runs.count, sizeof(FileRun), by_size);
}

/* These two are entered and left with the pool's lock held. */
static void take_files(Worker *worker)
{
    Pool *pool = worker->pool;
    FileRun run = pool->runs.items[--pool->runs.count];
    pool->busy++;
    pthread_mutex_unlock(&pool->lock);

    worker->linter.conversation = 0;
    for (ScanFile *file = run.first; file <= run.last; file++)
        read_file(worker, file);
    linter_reset(&worker->linter);

    pthread_mutex_lock(&pool->lock);
    if (--pool->busy == 0)
        pthread_cond_broadcast(&pool->changed);
}

static void help(Worker *worker, OpenFile *stream)
{
    Pool *pool = worker->pool;
    stream->helpers++;
    pthread_mutex_unlock(&pool->lock);
    read_shared(worker, stream);
    pthread_mutex_lock(&pool->lock);
    withdraw(pool, stream);
    stream->helpers--;
    pthread_cond_broadcast(&pool->changed);
}

static void *work(void *context)
{
    Worker worker = {context};
    Pool *pool = worker.pool;
    Scan *scan = pool->collector.scan;
    linter_init(&worker.linter, pool->options, &pool->collector);
    pthread_mutex_lock(&pool->lock);
    while (pool->runs.count || pool->busy) {
        if (pool->runs.count)
            take_files(&worker);
        else if (pool->shared)
            help(&worker, pool->shared);
        else
            pthread_cond_wait(&pool->changed, &pool->lock);
    }
    scan->summary.blocks += worker.linter.blocks;
    scan->summary.baselined += worker.linter.baselined;
    scan->summary.inferred += worker.linter.inferred;
    pool->out_of_memory |= worker.linter.out_of_memory;
    pthread_mutex_unlock(&pool->lock);
    free(worker.chunk.data);
    return NULL;
}

static size_t thread_count(const ScanOptions *options)
{
    size_t count = options->threads ? options->threads : process_cores();
    return count < MOST_THREADS ? count : MOST_THREADS;
}

/* The calling thread works too, so a thread that cannot be started only costs time. */
static void run_threads(Pool *pool)
{
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    size_t started = 0, wanted = thread_count(pool->options) - 1;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started < wanted && pthread_create(&threads[started], &attributes, work, pool) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(pool);
    while (started)
        pthread_join(threads[--started], NULL);
}

/* False if memory ran out. */
static bool lint_files(Scan *scan, const ScanOptions *options, const Str *buffer)
{
    size_t listed = options->listed ? options->listed : LIMIT_LISTED_FINDINGS;
    Pool pool = {options,
                 {PTHREAD_MUTEX_INITIALIZER, scan, listed},
                 buffer,
                 PTHREAD_MUTEX_INITIALIZER,
                 PTHREAD_COND_INITIALIZER};
    plan_runs(&pool, scan);
    run_threads(&pool);
    collector_finish(&pool.collector);
    pthread_cond_destroy(&pool.changed);
    pthread_mutex_destroy(&pool.lock);
    pthread_mutex_destroy(&pool.collector.lock);
    return !pool.out_of_memory && !pool.collector.out_of_memory;
}

static void list_errors(Scan *scan)
{
    Arena *arena = &scan->arena;
    for (size_t i = 0; i < scan->files.count; i++) {
        const ScanFile *file = &scan->files.items[i];
        if (file->error)
            PUSH(arena, &scan->errors,
                 str_format(arena, "cannot read %.*s: %s", STR_ARG(file->path),
                            strerror(file->error)));
        else
            ++*(file->skipped ? &scan->summary.skipped : &scan->summary.files);
    }
    if (scan->files.count == 0)
        PUSH(arena, &scan->errors,
             STR("nothing to lint: found no transcript, notebook, Markdown or script"));
}

static bool run(Scan *scan, const ScanOptions *options, StrVec paths, const Str *buffer)
{
    jmp_buf exhausted;
    *scan = (Scan){policy_settings(options->policy), clock_now(), .worst = ACTION_OFF,
                   .arena = arena_make(SIZE_MAX / 2, &exhausted)};
    if (setjmp(exhausted))
        return false;
    if (buffer) {
        Str name = str_copy(&scan->arena, paths.items[0]);
        PUSH(&scan->arena, &scan->files, (ScanFile){name, name, buffer->len});
    } else {
        walk_paths(scan, options, paths);
    }
    if (!lint_files(scan, options, buffer))
        return false;
    scan->arena.exhausted = &exhausted;
    list_errors(scan);
    return true;
}

static Scan *scan_new(const ScanOptions *options, StrVec paths, const Str *buffer)
{
    Scan *scan = malloc(sizeof *scan);
    if (!scan || run(scan, options, paths, buffer))
        return scan;
    scan_free(scan);
    return NULL;
}

Scan *scan_paths(const ScanOptions *options, StrVec paths)
{
    return scan_new(options, paths, NULL);
}

Scan *scan_buffer(const ScanOptions *options, Str name, Str bytes)
{
    return scan_new(options, (StrVec){&name, 1, 1}, &bytes);
}

void scan_free(Scan *scan)
{
    if (!scan)
        return;
    for (size_t i = 0; i < scan->finding_count; i++)
        free(scan->findings[i]);
    free(scan->findings);
    arena_release(&scan->arena);
    free(scan);
}
