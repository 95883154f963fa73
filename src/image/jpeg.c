/* JPEG, through libjpeg, which reports errors by jumping. */
#include "image/formats.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    QUALITY = 92,
    MAX_SCANS = 500 /* real progressive files have about ten */
};

/* Lives in an arena, so that a jump leaves it intact and the arena can release it. */
typedef struct session {
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct jpeg_decompress_struct reader;
    struct jpeg_compress_struct writer;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
    unsigned char *written;
    unsigned long written_size;
} session;

static void escape(j_common_ptr codec) {
    session *own = (session *)codec->err;
    codec->err->format_message(codec, own->message);
    longjmp(own->escape, 1);
}

/* libjpeg would fill a file that ends early with grey. Its other warnings are harmless. */
static void escape_if_cut_short(j_common_ptr codec, int level) {
    if (level < 0 && codec->err->msg_code == JWRN_JPEG_EOF)
        escape(codec);
}

static void limit_scans(j_common_ptr codec) {
    session *own = (session *)codec->err;
    if (own->reader.input_scan_number > MAX_SCANS) {
        snprintf(own->message, sizeof own->message, "more than %d scans", MAX_SCANS);
        longjmp(own->escape, 1);
    }
}

static void close_session(void *data) {
    session *own = data;
    jpeg_destroy_decompress(&own->reader);
    jpeg_destroy_compress(&own->writer);
    free(own->written);
}

static session *open_session(tn_arena *arena) {
    session *own = tn_new(arena, session, 1);
    own->reader.err = own->writer.err = jpeg_std_error(&own->errors);
    own->errors.error_exit = escape;
    own->errors.emit_message = escape_if_cut_short;
    own->progress.progress_monitor = limit_scans;
    tn_arena_defer(arena, close_session, own);
    return own;
}

static bool starts_frame(uint8_t marker) {
    return (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

static size_t segment_size(const uint8_t *marker) {
    return 2 + ((size_t)marker[2] << 8 | marker[3]);
}

bool tn_jpeg_probe(tn_bytes file, tn_image_header *header) {
    if (file.size < 4 || file.data[0] != 0xff || file.data[1] != 0xd8)
        return false;
    for (size_t next = 2; next + 9 <= file.size;) {
        const uint8_t *at = file.data + next;
        if (at[0] != 0xff || at[1] == 0xff || at[1] == 0) {
            next++; /* filler between segments */
        } else if (starts_frame(at[1])) {
            header->height = (uint32_t)at[5] << 8 | at[6];
            header->width = (uint32_t)at[7] << 8 | at[8];
            return true;
        } else {
            next += segment_size(at);
        }
    }
    return false;
}

/* Steps over the headers, which may hold a thumbnail, and looks for the end-of-image marker. */
bool tn_jpeg_is_whole(tn_bytes file) {
    size_t at = 2;
    while (at + 4 <= file.size && file.data[at] == 0xff && file.data[at + 1] != 0xda)
        at += file.data[at + 1] == 0xff ? 1 : segment_size(file.data + at);
    for (size_t end = file.size; end > at + 1; end--)
        if (file.data[end - 2] == 0xff && file.data[end - 1] == 0xd9)
            return true;
    return false;
}

/* In place. Adobe's files, the only ones in use, store each ink inverted. */
static void inks_to_rgb(tn_image *image) {
    uint8_t *pixels = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        unsigned black = pixels[4 * i + 3];
        for (size_t c = 0; c < 3; c++)
            pixels[3 * i + c] = (uint8_t)((pixels[4 * i + c] * black + 127) / 255);
    }
    image->channels = 3;
}

static void read_pixels(tn_arena *arena, session *own, tn_bytes file, tn_image *image) {
    struct jpeg_decompress_struct *reader = &own->reader;
    jpeg_create_decompress(reader);
    reader->progress = &own->progress;
    jpeg_mem_src(reader, file.data, file.size);
    jpeg_read_header(reader, TRUE);
    jpeg_calc_output_dimensions(reader);
    /* First, so that the cap can refuse it before libjpeg takes twice as much for itself. */
    *image = tn_image_new(arena, reader->output_width, reader->output_height,
                          (uint32_t)reader->output_components);
    jpeg_start_decompress(reader);
    while (reader->output_scanline < image->height)
        jpeg_read_scanlines(reader, &(JSAMPROW){tn_pixel(image, 0, reader->output_scanline)}, 1);
    if (reader->out_color_space == JCS_CMYK)
        inks_to_rgb(image);
    jpeg_destroy_decompress(reader);
}

bool tn_jpeg_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    session *volatile own = open_session(arena);
    if (setjmp(own->escape))
        return tn_fail(error, TN_ERROR_INPUT, "damaged JPEG: %s", own->message);
    read_pixels(arena, own, file, image);
    return true;
}

static void write_pixels(tn_arena *arena, session *own, const tn_image *image, int quality) {
    tn_image opaque = tn_image_converted(arena, image, image->channels < 3 ? 1 : 3);
    struct jpeg_compress_struct *writer = &own->writer;
    jpeg_create_compress(writer);
    jpeg_mem_dest(writer, &own->written, &own->written_size);
    writer->image_width = opaque.width;
    writer->image_height = opaque.height;
    writer->input_components = (int)opaque.channels;
    writer->in_color_space = opaque.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(writer);
    jpeg_set_quality(writer, quality, TRUE);
    /* Full colour resolution: a normal map's channels are not brightness and hue. */
    writer->comp_info[0].h_samp_factor = writer->comp_info[0].v_samp_factor = 1;
    writer->optimize_coding = TRUE;
    jpeg_start_compress(writer, TRUE);
    for (uint32_t y = 0; y < opaque.height; y++)
        jpeg_write_scanlines(writer, &(JSAMPROW){tn_pixel(&opaque, 0, y)}, 1);
    jpeg_finish_compress(writer);
}

bool tn_jpeg_encode_at(tn_arena *arena, const tn_image *image, tn_image_quality quality,
                       tn_bytes *file, tn_error *error) {
    session *volatile own = open_session(arena);
    if (setjmp(own->escape)) {
        own->written = NULL; /* libjpeg may have moved it */
        return tn_fail(error, TN_ERROR_LIMIT, "cannot make a JPEG: %s", own->message);
    }
    write_pixels(arena, own, image, quality.level);
    *file = (tn_bytes){own->written, own->written_size};
    return true;
}

bool tn_jpeg_encode(tn_arena *arena, const tn_image *image, tn_bytes *file, tn_error *error) {
    return tn_jpeg_encode_at(arena, image, (tn_image_quality){QUALITY, false}, file, error);
}
