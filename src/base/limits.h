/* Every limit, and what happens past it. docs/limits.md has those that users meet. */
#pragma once

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)

/* One check */
#define LIMIT_INPUT_BYTES (4 * MIB)
#define LIMIT_CHECK_MEMORY (128 * MIB)
#define LIMIT_STEPS 4000000 /* a step is roughly 100 ns of work */
#define LIMIT_DEPTH 600     /* recursive frames of every kind, together */
#define LIMIT_NESTING 16    /* code within code, and wrapper within wrapper */
#define LIMIT_EFFECTS 100000
/* Stack that recursion leaves for the work at its bottom, and for a signal handler. */
#ifdef STILE_SEPARATE_ALLOCATIONS
#define LIMIT_STACK_RESERVE (80 * KIB) /* sanitizers make frames larger */
#else
#define LIMIT_STACK_RESERVE (48 * KIB)
#endif

/* Values. Past one of these, what is dropped becomes a `lost` hole. */
#define LIMIT_ALTERNATIVES 32
#define LIMIT_TEXT_BYTES (1 * MIB)
#define LIMIT_CUT_TEXT_BYTES (4 * KIB) /* what is kept of longer text */
#define LIMIT_RIDDLED_BYTES 512        /* of text with a hole in every 16 bytes */
#define LIMIT_ITEMS 4096
#define LIMIT_VALUE_DEPTH 12
#define LIMIT_VALUE_WEIGHT 20000 /* items at any depth */
#define LIMIT_CONTAINER_ALTERNATIVES 8
#define LIMIT_INTEGER_ALTERNATIVES 4 /* more become a `number` hole */

/* Interpreters */
#define LIMIT_CALL_DEPTH 12
#define LIMIT_LOOP_PASSES 4

/* Files that code reads, writes or links */
#define LIMIT_SCRIPT_BYTES (1 * MIB)
#define LIMIT_PATTERN_RULE_USES                                                                    \
    16 /* targets that one pattern rule of a makefile is followed for                              \
        */
#define LIMIT_LINK_HOPS 8

/* Looking at the disk, in one check. Past one of these, what could destroy work is asked about. */
#define LIMIT_DISK_EFFORT 2000000 /* a step is about one system call, or one entry of a folder */
#define LIMIT_DISK_BYTES_IN_A_STEP 256
#define LIMIT_DISK_MEMORY (256 * MIB)
#define LIMIT_DISK_FILE_BYTES                                                                      \
    (128 * MIB) /* an index, or a file that has to be compared with it                             \
                 */
#define LIMIT_DISK_DEPTH 64
/* Unsaved files whose names are tried against the filter on a listing. */
#define LIMIT_DISK_TRIALS 32
/* From this many on, new files that are removed by name are no longer taken for scratch. */
#define LIMIT_NAMED_DELETES 3

/* JSON */
#define LIMIT_JSON_DEPTH 256

/* One search with a pattern */
#define LIMIT_REGEX_STEPS 8000000
#define LIMIT_REGEX_MEMORY (8 * MIB)

/* Reports and sessions */
#define LIMIT_FINDINGS 200 /* the strictest are kept */
#define LIMIT_REPORT_MEMORY (40 * MIB)
/* Past this, a session forgets its oldest requests, and says so. It keeps as many recent ones as
 * took so much, and so many imports from the rest. */
#define LIMIT_SESSION_MEMORY (96 * MIB)
#define LIMIT_SESSION_KEPT (24 * MIB)
#define LIMIT_SESSION_IMPORTS 512
/* Of a directory that carries over to the next request, what lies deeper is not known. */
#define LIMIT_SESSION_DEPTH 24

/* == Syntax == */

/* What tree-sitter may allocate for one parse or query. Past it, the check has a budget gap. */
#define LIMIT_TREE_MEMORY (96 * MIB)
/* Syntax errors in one text that we read on after. Past it, the rest is one gap. */
#define LIMIT_SYNTAX_GAPS 32
/* Partial matches that a user's query may have under way. Past it, the check has a budget gap. */
#define LIMIT_QUERY_MATCHES 1024
/* Open brackets, and levels of indentation, in Python; CPython's own limits are 200 and 100. Past
 * it, the check has a budget gap. */
#define LIMIT_PYTHON_NESTING 200
/* Brackets and fields in a user's query, which tree-sitter reads by recursion. More are refused. */
#define LIMIT_QUERY_BRACKETS 256

/* == The bash interpreter == */

/* Words from one brace expansion; the rest become a `lost` hole. */
#define LIMIT_BRACE_WORDS 2048
/* Members of a numeric range such as {1..1000}; a longer one is a `number` hole. */
#define LIMIT_BRACE_RANGE 32
/* Ways in which a command's words may split; past it, the ways are run together as one list. */
#define LIMIT_READINGS 32
/* Rounds followed one by one, multiplied over nested loops; past it, rounds are joined. */
#define LIMIT_UNROLLED_ROUNDS 256
/* The same for one loop that runs on a condition, such as a counter. */
#define LIMIT_COUNTED_ROUNDS 16
/* Passes over a loop in search of a fixed point; past it, a gap. */
#define LIMIT_SETTLING_PASSES 16
/* Calls of a function from within itself; past it, one more is made with all arguments joined. */
#define LIMIT_RECURSIVE_CALLS 4
/* Calls within calls; past it, a gap. */
#define LIMIT_SHELL_CALL_DEPTH 32
/* Writes to standard output by which two branches may differ; past it, the output is `lost`. */
#define LIMIT_DIVERGENT_WRITES 256
/* Names that refer to names; bash gives up at the same point. */
#define LIMIT_REFERENCE_HOPS 8
/* Text that a wildcard pattern is searched for in; longer text gains a `lost` alternative. */
#define LIMIT_SEARCHED_BYTES 1024
/* Effects searched for signs that a directory exists; past it, `cd` may fail. */
#define LIMIT_RECENT_EFFECTS 256
/* Folders below the directory in which a script without a file may be taken to lie. */
#define LIMIT_OWN_DEPTH 2
/* Characters of a secret that `${x:0:n}` may show without giving it away. */
#define LIMIT_SHOWN_SECRET 12
/* Past this much work or memory a script is followed coarsely, so that the budget lasts: no loop
 * is unrolled, and a variable with more alternatives than this keeps only a `lost` summary. */
#define LIMIT_SHELL_FINE_STEPS 600000
#define LIMIT_SHELL_FINE_MEMORY (20 * MIB)
#define LIMIT_COARSE_ALTERNATIVES 3
/* The same, at any time, for a variable that a loop keeps changing. */
#define LIMIT_UNSETTLED_ALTERNATIVES 8

/* == The evaluator of expression languages. Work is counted in nodes evaluated. == */

/* Past this much work, and so much more for each token, loops and calls that have had no effect
 * are summarised rather than followed again. */
#define LIMIT_EVAL_WORK 6000
#define LIMIT_EVAL_WORK_PER_TOKEN 3
/* Past this much more, or this much memory, no loop is unrolled: its items are joined, which may
 * lose some. */
#define LIMIT_EVAL_UNROLLED_WORK 300000
#define LIMIT_EVAL_UNROLLED_MEMORY (24 * MIB)
/* A call that took less than this is followed again even so. */
#define LIMIT_EVAL_CHEAP_CALL 100

/* A longer `range` has unknown numbers. */
#define LIMIT_EVAL_COUNT 4
/* A list that is repeated more often has an unknown length. */
#define LIMIT_EVAL_RANGE 24
/* Text that is padded to a greater width may be anything. */
#define LIMIT_EVAL_WIDTH 256
/* What is added to a list or dictionary of this size joins its unordered rest. */
#define LIMIT_EVAL_GROWTH 1024
/* How often one function may be active at once. A further call gives an unknown result. */
#define LIMIT_EVAL_RECURSION 3
/* Instances of a class that are used as `self` for its methods that nobody calls. */
#define LIMIT_EVAL_INSTANCES 8

/* Modules from the disk, in all, and those that other modules import. Further ones are skimmed,
 * and run only where they may act. Modules that the code itself wrote are always followed. */
#define LIMIT_EVAL_MODULE_BYTES (256 * KIB)
#define LIMIT_EVAL_INDIRECT_BYTES (48 * KIB)
/* Calls within calls in those modules. A deeper one is followed only if it may act. */
#define LIMIT_EVAL_MODULE_CALLS 3
#define LIMIT_EVAL_MODULE_DEPTH 6

/* Pieces of output that are kept, for code that is piped into a shell. */
#define LIMIT_EVAL_OUTPUT 256

/* == Policy files. Past any of these, the policy is refused. == */

#define LIMIT_POLICY_BYTES (1 * MIB)
#define LIMIT_POLICY_FILES 64 /* through `extends` and `include`, for one layer */
#define LIMIT_YAML_DEPTH 32
#define LIMIT_YAML_NODES 200000 /* with aliases expanded */
#define LIMIT_YAML_ANCHORS 1024
#define LIMIT_YAML_KEYS 4096     /* of one mapping */
#define LIMIT_LIST_DEPTH 8       /* lists that name lists */
#define LIMIT_LIST_ENTRIES 20000 /* of one list, with the lists that it names expanded */

#define LIMIT_NOTICES 10 /* of what one file asked for in vain; the rest are only counted */

/* Steps that one of a policy's regular expressions or queries may take. Past it, a gap. */
#define LIMIT_PATTERN_STEPS 2000000

/* == Reports, and the messages that ask for them == */

/* Reports as text; JSON has everything. */

#define LIMIT_SHOWN_FINDINGS 50  /* the rest are counted; those that stop the code come first */
#define LIMIT_REFUSAL_FINDINGS 5 /* likewise, in what a model reads */
#define LIMIT_SHOWN_NOTES 8      /* of one finding; the rest are left out */
#define LIMIT_SHOWN_LINE 120     /* bytes of a source line; a longer one is windowed */
#define LIMIT_SHOWN_VALUE 400    /* bytes of a message or a value; the rest becomes an ellipsis */
#define LIMIT_SHOWN_ARGUMENTS 40 /* of one effect; the rest are counted */

/* One JSON message to `--batch`, a hook or the MCP server. Past either, it gets an error. The first
 * has room for the largest input with every byte escaped. */
#define LIMIT_MESSAGE_BYTES (32 * MIB)
#define LIMIT_MESSAGE_MEMORY (512 * MIB)

/* == The audit log == */

#define LIMIT_LOG_BYTES (64 * MIB)       /* the file is rotated, unless the policy says when */
#define LIMIT_LOG_WAIT_MS 5000           /* for another writer; then the append fails */
#define LIMIT_RECORD_BYTES (256 * MIB)   /* a larger record is neither written nor read */
#define LIMIT_RECORD_MEMORY (1024 * MIB) /* to build or read one; past it, likewise */
#define LIMIT_REFUSED_CODE (4 * KIB)     /* of input that was refused unread; the rest is cut off */

/* `log show` and `log stats` as text; JSON has everything. */
#define LIMIT_SHOWN_LOG_FINDINGS 5   /* of one record; the rest are counted */
#define LIMIT_SHOWN_LOG_LINES 3      /* of its code, from the strictest finding on */
#define LIMIT_SHOWN_LOG_NAMES 10     /* of agents and the like; the rest are counted */
#define LIMIT_SHOWN_LOG_PROBLEMS 100 /* that `log verify` lists; the rest are counted */

/* == The sandbox. `default_run_limits` has the limits that a policy can set. == */

/* Past these the run is refused. */
#define LIMIT_RUN_BLOCKS 200
#define LIMIT_WORKSPACE_ENTRIES 1000000
#define LIMIT_SEALED_PATHS 10000 /* that a granted folder keeps, each with a mount */
#define LIMIT_FEWEST_OPEN_FILES 16
#define LIMIT_START_MILLISECONDS 20000

/* Past these, the rest are only counted. */
#define LIMIT_ATTEMPTS 100
#define LIMIT_CHANGES 20000
#define LIMIT_SKIPPED 100

#define LIMIT_WORKSPACE_DEPTH 64 /* deeper folders are listed as skipped */
#define LIMIT_POLL_MILLISECONDS 10
#define LIMIT_BUFFER_POLL_MILLISECONDS 50 /* of pipes and sockets, without a cgroup */
#define LIMIT_SERVICES 64 /* grants with a listener of their own; the rest have only the proxy */
/* A sandbox that stays is sampled less often once it has used no CPU for a while. */
#define LIMIT_IDLE_MILLISECONDS 1000
#define LIMIT_IDLE_POLL_MILLISECONDS 100
#define LIMIT_CLEARING_MILLISECONDS 1000 /* to get back within a limit; then it ends */

/* Past these the proxy answers with an error. */
#define LIMIT_PROXY_HEAD_BYTES (32 * KIB)
#define LIMIT_PROXY_CONNECTIONS 128
#define LIMIT_PROXY_CONNECT_MILLISECONDS 10000
#define LIMIT_PROXY_ADDRESSES 16 /* of one name, that are tried */

/* == Live sessions == */

/* A late step is interrupted so often, so far apart, before its interpreter is killed. */
#define LIMIT_INTERRUPTS 4
#define LIMIT_INTERRUPT_MILLISECONDS 500
/* Images of one step; the rest are only counted. */
#define LIMIT_DISPLAYS 64
#define LIMIT_DISPLAY_BYTES (32 * MIB)
#define LIMIT_PATH_BYTES 2048 /* of an upload or a download; a longer one is refused */

/* == Scan. What is past one of these is reported as unchecked. == */

#define LIMIT_DOCUMENT_BYTES (128 * MIB)   /* one JSON document, one line, or any other file */
#define LIMIT_DOCUMENT_MEMORY (1024 * MIB) /* to read one */
/* Past the first so many bytes, gzip may expand only so many times. */
#define LIMIT_GZIP_FREE_BYTES (256 * MIB)
#define LIMIT_GZIP_RATIO 200
#define LIMIT_FOLDER_DEPTH 128 /* deeper folders are an error */

/* Past these nothing goes unchecked, but less is shown. */
#define LIMIT_LISTED_FINDINGS 10000 /* by default; the most severe are listed, and all counted */
#define LIMIT_SHOWN_CODE_BYTES 2000 /* around each finding */

/* == Hooks == */

#define LIMIT_HOOK_MS 8000 /* for an answer, unless --timeout says; then it is a denial */
#define LIMIT_SETTINGS_BYTES (8 * MIB) /* of an agent's settings; a larger file is left alone */

/* == The MCP server == */

#define LIMIT_MCP_PENDING 64 /* calls that run or wait; another gets an error */
/* For a call, unless a limit is chosen: the official clients give up after 60 s. */
#define LIMIT_MCP_MILLISECONDS 50000

/* With every byte escaped, these keep a reply below the 10 MiB that the official clients read. */
#define LIMIT_MCP_OUTPUT (32 * KIB)    /* of each stream in a result; the middle is left out */
#define LIMIT_MCP_TEXT (256 * KIB)     /* likewise, of all its text */
#define LIMIT_MCP_STRUCTURED (2 * MIB) /* a larger report is left out, and the text stays */
#define LIMIT_MCP_ALL_IMAGE_BYTES (5 * MIB)
#define LIMIT_MCP_IMAGES 8                 /* in one result; the rest are only listed */
#define LIMIT_MCP_IMAGE_BYTES (3584 * KIB) /* likewise for a larger one, which models refuse */
