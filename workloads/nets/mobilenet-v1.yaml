description: One inference of MobileNet v1 at 224 x 224 pixels
network: mobilenet-v1.onnx
sizes: {batch: 1}
