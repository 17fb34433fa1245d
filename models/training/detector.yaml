# A YOLO with rotated boxes, sized for one easy class. Plain convolutions and ReLU, because a
# CPU trains and runs them several times faster than the stock YOLO11n's blocks.
nc: 1
reg_max: 8
activation: torch.nn.ReLU()

backbone: # [from, repeats, module, arguments]
  - [-1, 1, Conv, [16, 4, 4, 0]] # 1/4
  - [-1, 1, Conv, [16, 3, 1]]
  - [-1, 1, Conv, [32, 3, 2]] # 1/8
  - [-1, 1, Bottleneck, [32, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [64, 3, 2]] # 1/16
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [128, 3, 2]] # 1/32
  - [-1, 1, Bottleneck, [128, True, 1, [3, 3], 1.0]]
  - [-1, 1, SPPF, [128, 5]]

head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Conv, [64, 3, 1]] # 12
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]] # 15
  - [[15, 12, 8], 1, OBB, [nc, 1]]
