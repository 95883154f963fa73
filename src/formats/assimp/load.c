/* Loads the library, and has it read through our files, so that it too stays in the model's folder.
 */
#include "formats/assimp/assimp.h"

#ifdef TN_ASSIMP_LIBRARY
#include "base/guard.h"
#include "base/library.h"
#include "base/lock.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/assimp/scene.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct memory_file {
    struct aiFile file; /* first, so that its address is the whole's */
    tn_bytes bytes;
    size_t at;
} memory_file;

static size_t file_read(struct aiFile *file, char *out, size_t size, size_t count) {
    memory_file *self = (memory_file *)file;
    count = size ? TN_MIN(count, (self->bytes.size - self->at) / size) : 0;
    if (count)
        memcpy(out, self->bytes.data + self->at, count * size);
    self->at += count * size;
    return count;
}

static size_t file_tell(struct aiFile *file) {
    return ((memory_file *)file)->at;
}

static size_t file_size(struct aiFile *file) {
    return ((memory_file *)file)->bytes.size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin from) {
    memory_file *self = (memory_file *)file;
    offset += from == aiOrigin_CUR ? self->at : from == aiOrigin_END ? self->bytes.size : 0;
    if (offset > self->bytes.size)
        return aiReturn_FAILURE;
    self->at = offset;
    return aiReturn_SUCCESS;
}

typedef struct opening {
    tn_import *import;
    const char *path;
    memory_file *opened;
} opening;

static bool open_work(void *data, tn_error *error) {
    (void)error;
    opening *job = data;
    tn_import *import = job->import;
    tn_bytes bytes = import->file;
    if (!tn_equal(job->path, import->path)) {
        const char *why, *path = tn_import_find(import, ".", job->path, &why);
        if (!path && why != tn_not_found)
            tn_import_warn(import, "the file '%s' %s", job->path, why);
        if (!path || !tn_import_load(import, path, &bytes))
            return true;
    }
    job->opened = tn_new(import->scratch, memory_file, 1);
    *job->opened = (memory_file){{.ReadProc = file_read,
                                  .TellProc = file_tell,
                                  .FileSizeProc = file_size,
                                  .SeekProc = file_seek},
                                 .bytes = bytes};
    return true;
}

/* Guarded, since abandoned work must not jump over the library's own frames. */
static struct aiFile *file_open(struct aiFileIO *files, const char *path, const char *mode) {
    opening job = {(tn_import *)files->UserData, .path = path};
    if (*mode == 'r' && !job.import->failed && !tn_guard(open_work, &job, job.import->error))
        job.import->failed = true;
    return job.opened ? &job.opened->file : NULL;
}

static void file_close(struct aiFileIO *files, struct aiFile *file) {
    (void)files, (void)file;
}

static bool find_functions(assimp_scene *loaded) {
    void *library = tn_library_open(TN_ASSIMP_LIBRARY);
    bool found = library != NULL;
#define FIND(name) \
    found = found && (loaded->name = (__typeof__(name) *)tn_library_function(library, #name));
    ASSIMP_FUNCTIONS(FIND)
    return found;
}

static void release(void *data) {
    const assimp_scene *loaded = data;
    loaded->aiReleaseImport(loaded->scene);
    loaded->aiReleasePropertyStore(loaded->settings);
}

/* One at a time, because assimp keeps its last error in one place for the whole process. */
static void import_scene(assimp_scene *loaded, struct aiFileIO *files) {
    static tn_lock lock = PTHREAD_MUTEX_INITIALIZER;
    const unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_GlobalScale | aiProcess_TransformUVCoords;
    tn_error why;
    tn_lock_take(&lock);
    loaded->scene =
        loaded->aiImportFileExWithProperties(loaded->import->path, steps, files, loaded->settings);
    tn_error_set(&why, TN_ERROR_INPUT, "%s", loaded->aiGetErrorString());
    tn_lock_give(&lock);
    if (!loaded->scene || !loaded->scene->mRootNode)
        tn_import_error(loaded->import, "assimp cannot read it: %s", why.message);
}

const assimp_scene *tn_assimp_load(tn_import *import) {
    assimp_scene *loaded = tn_new(import->scratch, assimp_scene, 1);
    struct aiFileIO *files = tn_new(import->scratch, struct aiFileIO, 1);
    *files = (struct aiFileIO){file_open, file_close, (aiUserData)import};
    loaded->import = import;
    if (!find_functions(loaded)) {
        tn_import_error(import, "this format needs assimp, and %s is not installed",
                        TN_ASSIMP_LIBRARY);
        return NULL;
    }
    loaded->settings = loaded->aiCreatePropertyStore();
    tn_arena_defer(import->scratch, release, loaded);
    loaded->aiSetImportPropertyInteger(loaded->settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    loaded->aiSetImportPropertyInteger(loaded->settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES,
                                       1);
    import_scene(loaded, files);
    return import->failed ? NULL : loaded;
}
#else
bool tn_assimp_read(tn_import *import) {
    return tn_import_fail(import, "this format needs assimp, and Tenon was built without it");
}
#endif
