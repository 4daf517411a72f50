/* Finds the user's own Python, and what a sandbox must see for it to work, without running it. */
#pragma once

#include "sandbox/plan/shown.h"

typedef struct {
    Str path;      /* to run; empty if there is none */
    Str venv;      /* the virtual environment that it belongs to, if any */
    Str library;   /* such as "python3.12"; empty if that is not known */
    Str user_site; /* where `pip install --user` has put packages, if it has */
} SandboxPython;

/* `choice` is a path or a program's name. If it is empty, the Python is that of the project that
 * the code is to `start` in, if any; else of the active virtual or conda environment; else the
 * first on $PATH. */
SandboxPython python_find(Shown *shown, Str choice, Str start);
