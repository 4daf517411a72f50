/* Which of our nodes each node of the grammar becomes. */
#pragma once

#include "syntax/python/python.h"

/* How a node of the grammar is built from its lowered children. */
typedef enum {
    SHAPE_PLAIN,    /* as they are */
    SHAPE_ELEMENTS, /* as they are, and each may have a star */
    SHAPE_WRAPPER,  /* an only child stands for the node; several are elements */
    SHAPE_LEAF,
    SHAPE_OPERATOR,
    SHAPE_ATTRIBUTE,
    SHAPE_SUBSCRIPT,
    SHAPE_SLICE,
    SHAPE_CALL,
    SHAPE_FOR_CLAUSE,
    SHAPE_ASSIGN,
    SHAPE_YIELD,
    SHAPE_DEFINITION,
    SHAPE_PARAMETERS,
    SHAPE_PARAMETER,
    SHAPE_DOTTED,
    SHAPE_DOTS,
    SHAPE_IMPORT_FROM,
} PyShape;

typedef struct {
    char name[28];
    AstKind kind;
    PyShape shape;
} PyForm;

/* By the name of a node of the grammar. */
const PyForm *python_form(const char *name);
