/* Stands in for NVIDIA's management library, with one GPU. */
#include <stdlib.h>

int nvmlInit_v2(void) { return 0; }

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void** device) {
    *device = NULL;
    return index == 0 ? 0 : 2;
}

static int answer(const void* device, unsigned* place, unsigned value) {
    *place = value;
    return device == NULL ? 0 : 2;
}

int nvmlDeviceGetPowerUsage(void* device, unsigned* milliwatts) { return answer(device, milliwatts, 124750); }
struct field {
    unsigned id, scope;
    long long timestamp, latency;
    int type, status;
    unsigned long long value;
};

/* Field 186 is the instant power, and the call above is the mean of a second. Status 3 is "not supported". */
int nvmlDeviceGetFieldValues(void* device, int count, struct field* field) {
    field->status = field->id == 186 && getenv("FAKE_NVML_IS_OLD") == NULL ? 0 : 3;
    field->value = 431500;
    return device == NULL && count == 1 ? 0 : 2;
}

int nvmlDeviceGetUtilizationRates(void* device, unsigned* percent) { return answer(device, percent, 63); }
int nvmlDeviceGetTemperature(void* device, int sensor, unsigned* degrees) {
    return answer(device, degrees, sensor == 0 ? 41 : 0);
}
int nvmlDeviceGetClockInfo(void* device, int clock, unsigned* megahertz) {
    return answer(device, megahertz, clock == 0 ? 1980 : 3201);
}
