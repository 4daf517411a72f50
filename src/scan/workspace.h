/* Where an agent worked, when its transcript does not say. */
#pragma once

#include "extract/tools.h"
#include "value/platform.h"

/* The project's folder, if the step shows that the agent works in one. */
Str workspace_shown(Arena *arena, const Step *step);
/* The same for a step that was found harmless, in which a mention is enough. */
Str workspace_mentioned(Arena *arena, const Step *step);
/* Whether the step may have moved, or made a file, relative to the directory that we assumed. */
bool workspace_is_relied_on(const Step *step);
/* The canonical form of a path, on whichever platform writes it so. */
Str folder_as_said(Arena *arena, Str path);
/* The platform that the first telling path of a step belongs to, if there is one. */
Platform platform_mentioned(const Step *step);
