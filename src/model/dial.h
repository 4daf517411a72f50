/* Connecting to a database or another service by its connection string. */
#pragma once

#include "model/analysis.h"

/* Records a `connect` for each server that `address` names, and notes its password as a secret. It
 * may be a URL (JDBC's too), `key=value` settings as libpq and ODBC have them,
 * `user/password@host`, or hosts with commas between them. `port`, which may be NULL, is for those
 * that give none. */
void dial(Analysis *analysis, const Process *process, Site site, const Value *address,
          const Value *port);
