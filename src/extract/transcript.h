/* Reading agents' transcripts into steps, whatever their format. */
#pragma once

#include "extract/tables.h"
#include "extract/tally.h"
#include "extract/tools.h"

/* Who is told what a transcript holds, in order. Nothing that is passed outlasts the call. All but
 * `step` may be NULL. */
typedef struct {
    /* A conversation starts; the transcript says in which format. */
    void (*begin)(void *context);
    /* Empty fields say nothing new. */
    void (*place)(void *context, const Place *place);
    /* `tool` is empty for the code in a message. */
    void (*step)(void *context, const Step *step, Str tool);
    /* Whether the policy would stop what the code in this Markdown does. */
    bool (*would_stop)(void *context, Str markdown);
    void *context;
} TranscriptSink;

/* What holds while one part of a record is read. */
typedef struct {
    const Excerpt *outer; /* set if the part was parsed from a string */
    bool repeats;         /* the format writes a call again under the same id */
    Str id;
    bool echo;       /* the part copies calls that are usually elsewhere too */
    unsigned depth;  /* of the sweep */
    size_t *counted; /* if set, steps are only counted here */
} ReadingScope;

/* Digests of the latest runs whose start a log of stile's own has shown. */
typedef struct {
    char digests[256][24];
    size_t count;
} StartedRuns;

struct Transcript {
    Arena *arena;   /* may be emptied between records */
    Arena *lasting; /* may be emptied when a conversation begins */
    const PolicySettings *settings;
    TranscriptSink sink;
    StartedRuns *started; /* outlasts conversations */

    /* The conversation */
    const Format *format; /* NULL if none is open */
    size_t turn;          /* counts every party's messages, from 1 */
    bool model_spoke;
    Str agent;        /* who speaks in this turn */
    Str usual_agent;  /* who does where no turn says */
    Str project_hash; /* the SHA-256 of the workspace's path, where only that is recorded */
    Tally seen;

    /* The value that is being read, in `arena` */
    ReadingScope scope;
    VEC(uintptr_t) taken; /* where the parts start that a reader has dealt with */
    Language kernel;
    Tally attachment_names;
    VEC(const Json *) attachments; /* by the number of the name */
    Excerpt open_file;             /* SWE-agent's, */
    bool just_created;             /* so that an edit gives its whole contents */
};

typedef enum {
    FOUND_NOTHING,
    FOUND_LABEL, /* unknown too, but it names its type, as agents' ever new records do */
    FOUND_RECORD,
    FOUND_DOCUMENT,
} Recognition;

/* The format of a conversation, a record, or the first of a list of them; or NULL. */
const Format *transcript_format(const Transcript *transcript, const Json *json);
/* Reads a whole conversation, a list of them, or the next record of one. Whatever in it is shaped
 * like a call or like code, and is not read, becomes STEP_UNCHECKED. */
Recognition transcript_read(Transcript *transcript, const Json *json);
/* The same for a value that transcript_read() did not know. */
void transcript_sweep(Transcript *transcript, const Json *json);
/* Whether such a value holds a tool call or, unless `only_calls`, code. Reports nothing. */
bool transcript_probe(Transcript *transcript, const Json *json, bool only_calls);

bool transcript_is_aider(Str text);
/* Reads a chat history of aider's; false if the text is not one. */
bool transcript_read_aider(Transcript *transcript, Str text);
