/* Draws frames off screen with Vulkan, and waits for each. */

#include <vulkan/vulkan.h>

#include "game.frag.h"
#include "game.h"
#include "game.vert.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) require((call) == VK_SUCCESS, #call)

static const VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
static VkPhysicalDevice physical;
static VkDevice device;

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties all;
    vkGetPhysicalDeviceMemoryProperties(physical, &all);
    uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1U) == 0 || (all.memoryTypes[type].propertyFlags & wanted) != wanted) ++type;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    const VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size,
                                       .memoryTypeIndex = type};
    CHECK(vkAllocateMemory(device, &info, NULL, &memory));
    return memory;
}

static VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits kind, const uint32_t* code, size_t bytes) {
    VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = kind, .pName = "main"};
    const VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = bytes, .pCode = code};
    CHECK(vkCreateShaderModule(device, &info, NULL, &stage.module));
    return stage;
}

static VkPipeline make_pipeline(VkPipelineLayout layout, VkRenderPass pass, VkRect2D area) {
    const VkPipelineShaderStageCreateInfo stages[] = {stage_of(VK_SHADER_STAGE_VERTEX_BIT, vert, sizeof vert),
                                                      stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, frag, sizeof frag)};
    const VkPipelineVertexInputStateCreateInfo input = {TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                             .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport whole = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};
    const VkPipelineViewportStateCreateInfo viewport = {TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
                                                        .pViewports = &whole, .scissorCount = 1, .pScissors = &area};
    const VkPipelineRasterizationStateCreateInfo raster = {TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                           .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState all_channels = {.colorWriteMask = 15};
    const VkPipelineColorBlendStateCreateInfo blend = {TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                       .attachmentCount = 1, .pAttachments = &all_channels};
    const VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pColorBlendState = &blend,
                                               .layout = layout,
                                               .renderPass = pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static VkRenderPassBeginInfo make_pass(uint32_t size, VkImage* image) {
    const VkImageCreateInfo picture = {TYPE(IMAGE_CREATE_INFO),
                                       .imageType = VK_IMAGE_TYPE_2D,
                                       .format = format,
                                       .extent = {size, size, 1},
                                       .mipLevels = 1,
                                       .arrayLayers = 1,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    CHECK(vkCreateImage(device, &picture, NULL, image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, *image, &needs);
    CHECK(vkBindImageMemory(device, *image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
    const VkImageViewCreateInfo whole = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = *image,
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                         .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkImageView view = VK_NULL_HANDLE;
    CHECK(vkCreateImageView(device, &whole, NULL, &view));
    const VkAttachmentDescription target = {.format = format,
                                            .samples = VK_SAMPLE_COUNT_1_BIT,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                            .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference first = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription only = {.colorAttachmentCount = 1, .pColorAttachments = &first};
    const VkRenderPassCreateInfo pass = {TYPE(RENDER_PASS_CREATE_INFO), .attachmentCount = 1, .pAttachments = &target,
                                         .subpassCount = 1, .pSubpasses = &only};
    VkRenderPassBeginInfo begin = {TYPE(RENDER_PASS_BEGIN_INFO), .renderArea = {{0, 0}, {size, size}}};
    CHECK(vkCreateRenderPass(device, &pass, NULL, &begin.renderPass));
    const VkFramebufferCreateInfo frame = {TYPE(FRAMEBUFFER_CREATE_INFO),
                                           .renderPass = begin.renderPass,
                                           .attachmentCount = 1,
                                           .pAttachments = &view,
                                           .width = size,
                                           .height = size,
                                           .layers = 1};
    CHECK(vkCreateFramebuffer(device, &frame, NULL, &begin.framebuffer));
    return begin;
}

static VkBuffer make_readable_buffer(size_t bytes, void** mapped) {
    const VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = bytes,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    CHECK(vkCreateBuffer(device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(device, buffer, memory, 0));
    CHECK(vkMapMemory(device, memory, 0, bytes, 0, mapped));
    return buffer;
}

static void copy_picture(VkCommandBuffer commands, VkImage image, VkBuffer buffer, uint32_t size) {
    const VkMemoryBarrier all = {TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &all,
                         0, NULL, 0, NULL);
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {size, size, 1}};
    vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &whole);
}

static void time_calls(int calls, VkFence fence) {
    const double start_s = seconds_on(CLOCK_MONOTONIC);
    for (int i = 0; i < calls; ++i) vkResetFences(device, 0, &fence);
    if (calls > 0) printf("vkResetFences %.1f ns\n", 1e9 * (seconds_on(CLOCK_MONOTONIC) - start_s) / calls);
}

int main(int count, char** arguments) {
    (void)count;
    const uint32_t size = (uint32_t)setting(arguments, "size", 128);
    const int frames = setting(arguments, "frames", 10);
    VkInstance instance = VK_NULL_HANDLE;
    CHECK(vkCreateInstance(&(VkInstanceCreateInfo){TYPE(INSTANCE_CREATE_INFO)}, NULL, &instance));
    require(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical) >= 0 && physical != NULL, "a GPU");
    const VkDeviceQueueCreateInfo one_queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                               .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &one_queue};
    CHECK(vkCreateDevice(physical, &info, NULL, &device));
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device, 0, 0, &queue);
    const VkPushConstantRange pushed = {VK_SHADER_STAGE_FRAGMENT_BIT, 0, 2 * sizeof(int)};
    const VkPipelineLayoutCreateInfo inputs = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &pushed};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    CHECK(vkCreatePipelineLayout(device, &inputs, NULL, &layout));
    VkImage image = VK_NULL_HANDLE;
    const VkRenderPassBeginInfo pass = make_pass(size, &image);
    VkPipeline pipeline = make_pipeline(layout, pass.renderPass, pass.renderArea);
    void* pixels = NULL;
    VkBuffer buffer = make_readable_buffer((size_t)4 * size * size, &pixels);
    VkCommandBufferAllocateInfo one_buffer = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO), .commandBufferCount = 1};
    const VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO),
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    CHECK(vkCreateCommandPool(device, &pool, NULL, &one_buffer.commandPool));
    VkCommandBuffer commands = VK_NULL_HANDLE;
    CHECK(vkAllocateCommandBuffers(device, &one_buffer, &commands));
    VkFence fence = VK_NULL_HANDLE;
    CHECK(vkCreateFence(device, &(VkFenceCreateInfo){TYPE(FENCE_CREATE_INFO)}, NULL, &fence));
    PFN_vkCmdDraw draw = (PFN_vkCmdDraw)vkGetDeviceProcAddr(device, "vkCmdDraw");

    for (int frame = 0; frame < frames; ++frame) {
        begin_frame(arguments, frame);
        CHECK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
        vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdPushConstants(commands, layout, pushed.stageFlags, 0, pushed.size,
                           (int[]){steps_in(arguments, frame), frame});
        draw(commands, 3, 1, 0, 0);
        vkCmdEndRenderPass(commands);
        if (frame == frames - 1) copy_picture(commands, image, buffer, size);
        CHECK(vkEndCommandBuffer(commands));
        const VkSubmitInfo batch = {TYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &commands};
        CHECK(vkQueueSubmit(queue, 1, &batch, fence));
        CHECK(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
        CHECK(vkResetFences(device, 1, &fence));
    }
    time_calls(setting(arguments, "calls", 0), fence);
    print_picture(pixels, (size_t)4 * size * size);
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
    return 0;
}
