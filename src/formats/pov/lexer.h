/* The tokens of a POV-Ray text, before any directive or macro is acted on. */
#pragma once

#include "base/buffer.h"

/* A line of a file, and the #include that led to it. */
typedef struct pov_place {
    const char *file;
    uint32_t line;
    const struct pov_place *from;
} pov_place;

typedef enum pov_token_kind {
    POV_END,
    POV_NUMBER,
    POV_NAME,
    POV_STRING,    /* its text is between the quotes, with escapes as they stand */
    POV_DIRECTIVE, /* its text is the word after the # */
    POV_SIGN,      /* one character, or <=, >= or != */
    POV_FAULT      /* its text says what is wrong */
} pov_token_kind;

typedef struct pov_token {
    pov_token_kind kind;
    int length;
    const char *text;
    double number;
    pov_place place;
} pov_token;

/* A 0 byte or a `#` must lie at `end`. */
typedef struct pov_cursor {
    const char *at, *end;
    pov_place place;
} pov_cursor;

/* Passes over white space and comments, but stops at one that is never closed. */
void tn_pov_skip_space(pov_cursor *cursor);

pov_token tn_pov_lex(pov_cursor *cursor);

/* The next character that matters, or 0 at the end. */
static inline char tn_pov_next_char(pov_cursor *cursor) {
    unsigned char first = (unsigned char)*cursor->at;
    if (first <= ' ' || first == '/' || first > '~') /* nothing else can start a gap */
        tn_pov_skip_space(cursor);
    return (char)(cursor->at < cursor->end ? *cursor->at : 0);
}

static inline bool token_is(const pov_token *token, pov_token_kind kind, const char *text) {
    if (token->kind != kind)
        return false;
    int i = 0;
    while (i < token->length && token->text[i] == text[i])
        i++;
    return i == token->length && !text[i];
}

static inline bool is_sign(const pov_token *token, char sign) {
    return token->kind == POV_SIGN && token->length == 1 && *token->text == sign;
}

static inline bool is_word(const pov_token *token, const char *word) {
    return token_is(token, POV_NAME, word);
}

/* Every keyword is in lower case. */
static inline bool may_be_keyword(const pov_token *name) {
    return *name->text >= 'a';
}

/* Whether its text is in a list of words with a space after each. */
bool tn_pov_is_among(const pov_token *token, const char *words);

/* A string's content. A backslash before anything but a quote or itself stays, as in a path. */
const char *tn_pov_unquote(tn_arena *arena, const pov_token *string);
