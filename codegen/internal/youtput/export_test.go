package youtput

var EstimateSize = estimateSize
