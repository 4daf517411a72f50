/* Reading agents' transcripts into steps, whatever their format. */
#pragma once

#include "extract/tally.h"
#include "extract/tools.h"

typedef struct Transcript Transcript;

/* A format has documents, each a whole conversation, or records, which add up to one, or both.
 * To add a format, write one of these under formats/ and list it in transcript.c. */
typedef struct {
    const char *name;
    bool (*is_document)(const Json *json);
    void (*read_document)(Transcript *transcript, const Json *json);
    bool (*is_record)(const Json *json);
    void (*read_record)(Transcript *transcript, const Json *json);
    bool keep_shell; /* the agent's commands share one shell */
    bool tools_only; /* it acts only through tools, so its fences are illustrations */
} Format;

/* Who is told what a transcript holds, in order. Nothing that is passed outlasts the call. */
typedef struct {
    /* A conversation starts; the transcript says in which format. */
    void (*begin)(void *context);
    /* Empty fields say nothing new. */
    void (*place)(void *context, const Place *place);
    /* `tool` is empty for the code in a message. */
    void (*step)(void *context, const Step *step, Str tool);
    void *context;
} TranscriptSink;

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

    const Format *format; /* of the open conversation; NULL if there is none */
    size_t turn;          /* counts every party's messages, from 1 */
    Str agent;            /* who speaks in this turn */
    bool lint_every_role; /* roles do not tell the model from the user */
    Str project_hash;     /* the SHA-256 of the workspace's path, where only that is recorded */
    Tally seen;
    StartedRuns started; /* outlasts conversations */
};

typedef enum {
    SHAPE_UNKNOWN,
    SHAPE_LABELLED, /* unknown too, but it names its type, as agents' ever new records do */
    SHAPE_RECORD,
    SHAPE_DOCUMENT,
} Shape;

/* Reads a whole conversation, a list of them, or the next record of one. */
Shape transcript_read(Transcript *transcript, const Json *json);
bool transcript_is_aider(Str text);
/* Reads a chat history of aider's; false if the text is not one. */
bool transcript_read_aider(Transcript *transcript, Str text);
/* Starts a conversation, ending any other. */
void transcript_begin(Transcript *transcript, const Format *format);
