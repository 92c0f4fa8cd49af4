/* Stands in for NVIDIA's management library, with one GPU. */
#include <stddef.h>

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
int nvmlDeviceGetUtilizationRates(void* device, unsigned* percent) { return answer(device, percent, 63); }
int nvmlDeviceGetTemperature(void* device, int sensor, unsigned* degrees) {
    return answer(device, degrees, sensor == 0 ? 41 : 0);
}
int nvmlDeviceGetClockInfo(void* device, int clock, unsigned* megahertz) {
    return answer(device, megahertz, clock == 0 ? 1980 : 3201);
}
