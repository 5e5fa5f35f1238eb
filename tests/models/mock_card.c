/* A card that computes nothing. ONNX Runtime's real CUDA library places nodes, checks shapes, allocates and copies
   on it as on any other. test_cuda.py adds an empty function for each call that is not here. */
#include <stdlib.h>
#include <string.h>

#define __device_builtin__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __host__
#define __device__
#include "driver_types.h"

size_t bytes_allocated, bytes_copied;

static size_t setting(const char *name) { return atol(getenv(name)); }

int cudaGetDeviceProperties(struct cudaDeviceProp *card, int device) {
    *card = (struct cudaDeviceProp){
        .major = setting("CARD_GENERATION") / 10, .minor = setting("CARD_GENERATION") % 10,
        .warpSize = 32, .multiProcessorCount = 28, .maxThreadsPerBlock = 1024, .maxThreadsPerMultiProcessor = 1536,
        .sharedMemPerBlock = 49152, .sharedMemPerBlockOptin = 101376, .sharedMemPerMultiprocessor = 102400,
        .maxGridSize = {2147483647, 65535, 65535}, .maxThreadsDim = {1024, 1024, 64},
    };
    return 0;
}

int cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    *value = attribute == cudaDevAttrComputeCapabilityMajor ? setting("CARD_GENERATION") / 10
           : attribute == cudaDevAttrComputeCapabilityMinor ? setting("CARD_GENERATION") % 10
           : attribute == cudaDevAttrMemoryPoolsSupported   ? 0
           : attribute == cudaDevAttrMultiProcessorCount    ? 28
                                                            : 101376;
    return 0;
}

int cudaMallocHost(void **memory, size_t bytes) { return posix_memalign(memory, 256, bytes); }

int cudaMalloc(void **memory, size_t bytes) {
    if (bytes_allocated + bytes > setting("CARD_MEGABYTES") << 20) return cudaErrorMemoryAllocation;
    bytes_allocated += bytes;
    *memory = (void *)(((size_t)calloc(1, bytes + 256) + 255) & ~255ul);
    return 0;
}

int cudaMemcpy(void *to, void *from, size_t bytes) {
    bytes_copied += bytes;
    memmove(to, from, bytes);
    return 0;
}

int cudaMemcpyAsync(void *to, void *from, size_t bytes) { return cudaMemcpy(to, from, bytes); }
int cudaMemGetInfo(size_t *free, size_t *total) { *free = *total = setting("CARD_MEGABYTES") << 20; return 0; }
int cudaStreamIsCapturing(void *stream, int *capturing) { return *capturing = 0; }
int cudaLaunchHostFunc(void *stream, void (*function)(void *), void *data) { function(data); return 0; }
int cudaFuncGetAttributes(struct cudaFuncAttributes *kernel) { memset(kernel, 0, sizeof *kernel); return 0; }
const char *cudaGetErrorString(int error) { return error == cudaErrorMemoryAllocation ? "out of memory" : "error"; }

#define GIVES(name, type, value) int name(type *result) { *result = value; return 0; }
GIVES(cudaGetDevice, int, 0)
GIVES(cudaGetDeviceCount, int, 1)
GIVES(cuDriverGetVersion, int, setting("CARD_DRIVER"))
GIVES(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int, 2)
GIVES(cudaStreamCreateWithFlags, void *, malloc(1))
GIVES(cudaEventCreateWithFlags, void *, malloc(1))
GIVES(cublasCreate_v2, void *, malloc(1))
GIVES(cublasLtCreate, void *, malloc(1))
GIVES(cudnnCreate, void *, malloc(1))
