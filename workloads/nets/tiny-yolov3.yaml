description: One inference of Tiny YOLOv3 at 416 x 416 pixels
network: tiny-yolov3.onnx
sizes: {batch: 1}
