description: One inference of ResNet-50 as first published, at 224 x 224 pixels
network: resnet-50.onnx
sizes: {batch: 1}
