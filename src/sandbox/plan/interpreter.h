/* Finds the user's own Python, and what a sandbox must see for it to work, without running it. */
#pragma once

#include "base/str.h"

typedef struct {
    Str path, target;
} Link;

typedef struct {
    Str path;        /* to run; empty if there is none */
    Str venv;        /* the virtual environment that it belongs to, if any */
    Str library;     /* such as "python3.12"; empty if that is not known */
    Str user_site;   /* where `pip install --user` has put packages, if it has */
    StrVec mounts;   /* outside /usr, to be shown read-only where they are */
    VEC(Link) links; /* on the way to the real program, and outside those mounts */
} Interpreter;

/* `choice` is a path, a program's name, or empty for the active virtual or conda environment's
 * Python, else the first on $PATH. */
Interpreter interpreter_find(Arena *arena, Str choice);

/* What a symbolic link holds, or the empty string. */
Str link_target(Arena *arena, Str path);
