/* What a scan is asked, and what it finds. */
#pragma once

#include "engine/engine.h"
#include "extract/tally.h"

typedef struct {
    const Policy *policy;
    /* Its workspace and home override what transcripts say; its cwd is for those that say none. */
    Place place;
    StrVec excludes;       /* globs for a path or any of its names */
    Str root;              /* the repository, for ScanFile.name; empty for the current directory */
    Tally baseline;        /* fingerprints to leave out */
    bool only_transcripts; /* skip JSON that holds no conversation and no tool call */
    size_t threads;        /* 0 for one on each core */
    size_t listed;         /* how many findings to keep; 0 for the default */
    /* Told of the bytes read so far, by one thread at a time. `total` is 0 if it is unknown. */
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
} ScanOptions;

typedef struct {
    Str path; /* as the user would type it; "<stdin>" for standard input */
    Str name; /* relative to the root if it lies there, and otherwise absolute */
    uint64_t size;
    bool is_stdin, is_stored; /* a stored file can be read again */
    bool skipped;             /* see `only_transcripts` */
    int error;                /* an errno value if it could not be read */
} ScanFile;

typedef struct {
    const ScanFile *file;
    Position start, end; /* in the file */
    /* Its spans are in `code`, and its positions in the whole of what `code` is part of. */
    Finding finding;
    bool unchecked;            /* it says that something was not analysed */
    Str format;                /* of the transcript; empty for a script or Markdown */
    size_t conversation, turn; /* each from 1; the turn is 0 outside transcripts */
    Str agent, tool;
    Str inferred; /* the workspace, if the transcript only implies it */
    Str code;     /* decoded and redacted; of long code, only the part around the finding */
    char fingerprint[33];
} ScanFinding;

typedef struct {
    size_t files;     /* that were read */
    size_t skipped;   /* files that are of no kind that we lint */
    size_t blocks;    /* pieces of code and uses of file tools that were judged */
    size_t unchecked; /* these findings are not counted by action too */
    size_t by_action[ACTION_OFF];
    size_t baselined;
    size_t inferred; /* conversations whose workspace was */
    size_t omitted;  /* counted, but not listed */
} ScanSummary;

typedef struct {
    Str rule, advice;
    Action action; /* the strictest that it took */
    bool unchecked;
    size_t count;
} RuleCount;

typedef struct {
    const PolicySettings *policy;
    int64_t time; /* milliseconds since 1970 */
    VEC(ScanFile) files;
    ScanFinding **findings; /* in order of file and position */
    size_t finding_count;
    VEC(RuleCount) rules; /* the strictest first, and then the most frequent */
    ScanSummary summary;
    Action worst;  /* of all that were counted; ACTION_OFF if there is none */
    StrVec errors; /* paths that could not be read, or that there was nothing to lint */
    Arena arena;
} Scan;
