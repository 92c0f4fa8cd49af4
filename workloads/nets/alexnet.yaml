description: One inference of AlexNet at 227 x 227 pixels
network: alexnet.onnx
sizes: {batch: 1}
