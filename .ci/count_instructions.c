/* A plugin for qemu 7 and 8, which adds up the instructions that the guest runs. The sum is in the
   file of 8 bytes that INSTRUCTION_COUNTER names, where the guest can read it too. Debian ships no
   header for plugins, so the three functions used are declared here. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*)(unsigned, void *), int, void *);
size_t qemu_plugin_tb_n_insns(const void *block);

int qemu_plugin_version = 1;
static uint64_t *sum;

static void block_runs(unsigned cpu, void *length) { *sum += (size_t)length; }

static void block_is_translated(uint64_t id, void *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, block_runs, 0, (void *)qemu_plugin_tb_n_insns(block));
}

int qemu_plugin_install(uint64_t id) {
    int file = open(getenv("INSTRUCTION_COUNTER"), O_RDWR);
    sum = mmap(NULL, sizeof *sum, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    qemu_plugin_register_vcpu_tb_trans_cb(id, block_is_translated);
    return sum == MAP_FAILED;
}
