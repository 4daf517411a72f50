/* The abstract interpreter for bash and sh. */
#pragma once

#include "model/analysis.h"

Interpreter bash_interpret;
