description: One inference of a made-up classifier of three convolutions, at 256 x 256 pixels
network: small-classifier.onnx
sizes: {batch: 1}
